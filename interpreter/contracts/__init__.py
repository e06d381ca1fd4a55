"""What crosses between the parts, and the network: moves, views, rulebooks and tables. Quick to import."""
