"""What is known of each language: the registry, letters, English sounds, and the tables that a linguist edits."""
