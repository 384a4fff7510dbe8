"""Languages, their spelling tables, and the question whether two words in different scripts are one word."""
