"""Turn a DataFrame into the numbers that the grower works on."""
