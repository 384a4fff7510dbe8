"""The Gradio demo. Importing its modules needs the demo extra."""
