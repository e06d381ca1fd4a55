"""What a running game is made of."""
