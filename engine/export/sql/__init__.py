"""The tree as one SQL expression: `COALESCE(the tests themselves, what to do about a blank)`.

Both parts name each node once, so the text grows in line with the tree, and both nest far less than it does.
"""

import sqlite3
from contextlib import closing

from engine.errors import InputError
from engine.export.limits import SQL_NODES, check_nodes
from engine.export.sql.cases import by_surrogates, by_tests
from engine.export.sql.mixing import by_weights
from engine.i18n import _
from engine.tree.tree import Tree


def to_sql(tree: Tree) -> str:
    check_nodes(tree, SQL_NODES, "SQL")
    if len(tree) == 1:
        return by_tests(tree).strip() + "\n"
    if tree.rules.surrogates:
        comment = _("A NULL or an unseen category: surrogate tests decide, and then the larger side.")
        fallback = by_surrogates(tree)
    else:
        comment = _("A NULL or an unseen category: the branches are mixed by their training weight.")
        fallback = by_weights(tree)
    expression = f"COALESCE(\n{by_tests(tree)},\n  /* {comment} */\n{fallback}\n)\n"
    _check_nesting(expression)
    return expression


def _check_nesting(expression: str) -> None:
    """Only a tree that is both very deep and very bushy fails this. A view is parsed but not run."""
    with closing(sqlite3.connect(":memory:")) as database:
        try:
            database.execute(f"CREATE VIEW scored AS SELECT {expression}")
        except (sqlite3.Error, ValueError) as error:
            raise InputError(
                "A database would refuse this tree as one expression ({cause}). "
                "Prune the tree or limit its depth.",
                cause=error,
            ) from error
