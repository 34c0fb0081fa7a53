"""Tables copied out of LaTeX, a terminal or Python code, rewritten line for line as Markdown or CSV."""

import re

_HEAD_CHARACTERS = 2**13
_BOX = str.maketrans(
    dict.fromkeys("│┃║┆", "|")
    | dict.fromkeys("─━═╌", "-")
    | dict.fromkeys("┌┬┐├┼┤└┴┘╭╮╰╯┏┳┓┡╇┩╞╪╡╔╦╗╠╬╣╚╩╝", "+")
)
_LATEX_ROW = re.compile(r"(?m)&.*\\\\(?: *\\hline)? *$")
_LATEX_COMMAND = re.compile(r"\\(?:begin|end|caption|label|cline)\{.*|\\(?:hline|\w+rule|centering)\b")
_LIST_ROW = re.compile(r"(?m)^(?:\w+ *=)?[ \t]*\[?\[([^\[\]\n]*,[^\[\]\n]*)\]\]?,?[ \t]*$")
_LIST_EDGE = re.compile(r"(?m)^(?:\w+ *= *\[|[ \t]*[\[\]])[ \t]*$")
_FRAME_SIZE = re.compile(r"\n\[\d+ rows x \d+ columns\]\s*$")


def as_plain_table(text: str) -> str:
    head = text[:_HEAD_CHARACTERS]
    if "│" in head and re.search("[─━═]{3}", head):
        return text.translate(_BOX)
    if len(_LATEX_ROW.findall(head)) > 1:
        return "\n".join(map(_latex_row, text.split("\n")))
    if "[" in head and len(_LIST_ROW.findall(head)) > max(1, head.count("\n") / 2):
        return _LIST_ROW.sub(r"\1", _LIST_EDGE.sub("", text))
    size = _FRAME_SIZE.search(text[-60:])  # pandas prints it below a long frame
    return text[: -len(size[0])] if size else text


def _latex_row(line: str) -> str:
    cells = re.split(r"(?<!\\)&", _LATEX_COMMAND.sub("", line).strip().removesuffix("\\\\"))
    plain = (re.sub(r"\\text\w\w\{([^{}]*)\}", r"\1", cell.strip()) for cell in cells)
    return "\t".join(re.sub(r"\\([&%_#$])", r"\1", cell) for cell in plain)
