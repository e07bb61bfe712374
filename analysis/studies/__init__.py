"""The questions that urne asks of a warehouse, one module for each topic."""
