// Weka's trees for weka.py. Each line of standard input is a job, and gets a line of JSON in answer:
// "time" or "describe", an ARFF file, a learner and its options, with tabs between them.

import java.io.BufferedReader;
import java.io.FileReader;
import java.io.InputStreamReader;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import weka.classifiers.Classifier;
import weka.classifiers.trees.Id3;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.j48.ClassifierSplitModel;
import weka.core.Attribute;
import weka.core.Instances;

public class Trees {
    public static void main(String[] arguments) throws Exception {
        BufferedReader jobs = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = jobs.readLine()) != null; ) {
            String[] job = line.split("\t");
            Instances table = new Instances(new BufferedReader(new FileReader(job[1])));
            table.setClassIndex(table.numAttributes() - 1);
            String[] options = job.length > 3 ? job[3].split(" ") : new String[0];
            Classifier learner = Classifier.forName("weka.classifiers.trees." + job[2], options);
            long start = System.nanoTime();
            learner.buildClassifier(table);
            double seconds = (System.nanoTime() - start) / 1e9;
            System.out.println(job[0].equals("time")
                ? "{\"seconds\":" + seconds + ",\"leaves\":" + ((J48) learner).measureNumLeaves() + "}"
                : describe(learner, table));
        }
    }

    static String describe(Classifier learner, Instances table) throws Exception {
        if (learner instanceof Id3) return "{\"tree\":" + id3(learner) + "}";
        List<String> shares = new ArrayList<>();
        for (int row = 0; row < table.numInstances(); row++)
            shares.add(Arrays.toString(learner.distributionForInstance(table.instance(row))));
        return "{\"tree\":" + j48(field(learner, "m_root"), table) + ",\"shares\":" + shares + "}";
    }

    static String j48(Object node, Instances table) throws Exception {
        ClassifierSplitModel model = (ClassifierSplitModel) field(node, "m_localModel");
        List<Double> counts = new ArrayList<>();
        for (int label = 0; label < table.numClasses(); label++) counts.add(model.distribution().perClass(label));
        String json = "{\"counts\":" + counts;
        if ((Boolean) field(node, "m_isLeaf")) return json + "}";
        Attribute attribute = table.attribute((Integer) field(model, "m_attIndex"));
        if (attribute.isNumeric()) json += ",\"threshold\":" + field(model, "m_splitPoint");
        List<String> children = new ArrayList<>();
        for (Object child : (Object[]) field(node, "m_sons")) children.add(j48(child, table));
        return json + ",\"attribute\":\"" + attribute.name() + "\",\"children\":" + children + "}";
    }

    static String id3(Object node) throws Exception {
        Attribute attribute = (Attribute) field(node, "m_Attribute");
        if (attribute == null) return "{}";
        List<String> children = new ArrayList<>();
        for (Object child : (Object[]) field(node, "m_Successors")) children.add(id3(child));
        return "{\"attribute\":\"" + attribute.name() + "\",\"children\":" + children + "}";
    }

    // Weka prints its trees rounded, and offers no other way into them.
    static Object field(Object owner, String name) throws Exception {
        for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass())
            for (Field field : type.getDeclaredFields())
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return field.get(owner);
                }
        throw new NoSuchFieldException(name);
    }
}
