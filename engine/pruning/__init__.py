"""Cut a grown tree back, keeping the numbers behind every decision."""
