"""A study under skilled play: bots are trained several times over, and their games answer a designer."""
