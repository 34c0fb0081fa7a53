"""Tables in; trees, explanations and exports out."""
