"""Text before any language is known: decoding, writing systems and normalization."""
