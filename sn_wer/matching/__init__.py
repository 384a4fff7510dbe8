"""The sources of links between words that are written differently, and the cost search behind them."""
