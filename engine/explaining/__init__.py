"""Turn a tree's evidence into sentences, formulas and lesson steps."""
