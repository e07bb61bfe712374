"""Figures fit for a paper, drawn from the warehouse as PDF and PNG."""
