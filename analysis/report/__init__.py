"""The report: one HTML file that tells the findings and leads to the replies behind them."""
