"""From pairs of texts to counts and rates."""
