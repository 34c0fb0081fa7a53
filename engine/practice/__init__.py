"""Growing a tree by hand: what is asked at each node, how it is marked, and the hints."""
