"""The metric in plain, slow Python. Read ladder.py first, and then words.py, names.py, spacing.py, numbers.py.

The package must give the same counts, and tests/test_definition.py holds it to that. So change the metric here first.
Nothing here comes from `sn_wer.matching` or `sn_wer.scoring`: only tables do, and the functions that normalize one word
or look it up in one. No pair of spans is passed over, and `cache` only spares a function from repeating itself.
"""
