"""Spreadsheets as people save them: one reader for CSV and xlsx, and a CSV writer whose cells stay text."""
