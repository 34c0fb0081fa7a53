"""The whole working of growth and pruning, as Markdown or as a page to print."""

import html

import numpy as np

from engine import i18n
from engine.conventions import Notation
from engine.explaining import growth, summary, words
from engine.explaining.document import Block, Grid, Heading, Text, to_html, to_markdown
from engine.explaining.pruning import PruningStory
from engine.explaining.pruning_working import decision_working
from engine.explaining.ranking import ranking
from engine.explaining.remarks import remarks
from engine.explaining.working import Working
from engine.export.limits import check_grown_nodes
from engine.export.picture import to_svg
from engine.export.rules import to_rules
from engine.i18n import _
from engine.tree.measuring import breakdown, candidates_as_used
from engine.tree.records import Node
from engine.tree.rows import training_rows
from engine.tree.tree import Tree

SOLUTION_NODES = 300
_MOST_WORKED = 12  # candidates of one node; the others appear in its table of scores
_PRINT = """
body { max-width: 50rem; margin: 2rem auto; padding: 0 1rem; color: #1c2230; background: #fff;
  font: 15px/1.5 system-ui, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; }
h1 { font-size: 1.6rem; } h2 { margin-top: 2rem; border-bottom: 1px solid #bbb; font-size: 1.2rem; }
h3 { margin-bottom: 0.3rem; font-size: 1rem; } h1, h2, h3 { break-after: avoid; }
p { margin: 0.4rem 0; overflow-wrap: anywhere; }
table { margin: 0.6rem 0; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.15rem 0.7rem; border-bottom: 1px solid #ddd; text-align: right; }
th:first-child, td:first-child { padding-left: 0; text-align: left; }
tr, .formula, svg { break-inside: avoid; }
.formula { margin-left: 1.5rem; line-height: 2.6; }
svg { display: block; max-width: 100%; height: auto; max-height: 22cm; margin: 1rem auto; }
@media print { body { max-width: none; margin: 0; font-size: 10.5pt; } }
"""


def html_page(title: str, body: str, styles: str = _PRINT) -> str:
    """A page that needs nothing else, and that the browser forbids to fetch anything."""
    policy = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
    return (
        f'<!doctype html>\n<html lang="{i18n.language.get()}">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{html.escape(title)}</title>\n<style>{styles}</style>\n</head>\n<body>\n{body}\n</body>\n</html>\n"
    )


def to_solution_markdown(tree: Tree, notation: Notation, title: str) -> str:
    return to_markdown([_title(title), *solution(tree, notation)])


def to_solution_html(tree: Tree, notation: Notation, title: str) -> str:
    heading = _title(title)
    return html_page(heading.text, to_html([heading]) + to_html(solution(tree, notation)) + to_svg(tree))


def _title(title: str) -> Heading:
    return Heading(_("Worked solution: {title}", title=title), 1)


def solution(tree: Tree, notation: Notation) -> list[Block]:
    grown = tree.grown
    check_grown_nodes(tree, SOLUTION_NODES, _("worked solution"))
    working = Working(grown, notation)
    blocks: list[Block] = [
        Text(growth.opening(grown)),
        Text(_("Nothing is rounded until it is shown, so a last digit may differ from one worked by hand.")),
    ]
    for count, number in enumerate(np.flatnonzero(grown.nodes["children"]).tolist(), 1):
        blocks += _split(grown, grown.node(number), count, working)
    if len(grown) == 1:
        blocks.append(Text(growth.explain_node(grown, 0)))
    if tree.pruning:
        blocks += _pruning(PruningStory(tree))
    return [*blocks, Heading(_("The finished tree")), Text(summary.explain_result(tree)), *rule_lines(tree)]


def rule_lines(tree: Tree) -> list[Block]:
    return [Text(rule) for rule in to_rules(tree).splitlines() if rule.strip()]


def _split(tree: Tree, node: Node, count: int, working: Working) -> list[Block]:
    candidates, reach = candidates_as_used(tree, node.number), training_rows(tree, node.number)
    table, place = ranking(tree, node, candidates), words.address(tree, node.number)
    blocks: list[Block] = [
        Heading(_("Split {n}: {place}", n=count, place=place)),
        Text(_("D is the {rows} here: {mix}.", rows=words.rows(node.rows), mix=growth.contents(tree, node))),
        working.of_node(node),
    ]
    best = [line.candidate for line in table.lines if line.values][:_MOST_WORKED]
    for item in sorted(best, key=lambda item: tree.schema.positions[item.attribute.name]):
        assert item.test is not None
        split = breakdown(tree, node.number, item.test, reach)
        blocks += [Heading(words.question(item.test), 3), working.counts(split)]
        blocks += working.steps(split, item, with_node=False)
    scores = [
        [
            f"{line.candidate.attribute.name} {line.detail}",
            *(line.values or [""] * len(table.columns)),
            line.tag,
        ]
        for line in table.lines
    ]
    blocks += [Heading(_("The choice"), 3), Grid([_("Attribute"), *table.columns, ""], scores)]
    said = [
        table.average,
        growth.explain_node(tree, node.number, candidates),
        *remarks(tree, node, candidates),
    ]
    said += [
        growth.explain_split(tree, child) for child in node.children if not tree.nodes["children"][child]
    ]
    return [*blocks, *map(Text, filter(None, said))]


def _pruning(story: PruningStory) -> list[Block]:
    blocks: list[Block] = [Heading(_("Pruning")), Text(story.opening())]
    for index in range(len(story.record)):
        blocks.append(
            Heading(
                _("Decision {n}: {place}", n=index + 1, place=words.address(story.grown, story.slot(index))),
                3,
            )
        )
        blocks += [*decision_working(story, index), Text(story.sentence(index))]
    return [*blocks, Grid(["", _("Grown"), _("Pruned")], story.before_and_after())]
