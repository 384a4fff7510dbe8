"""The Hugging Face Space: `python app.py`."""

from sn_wer.demo.app import build, launch

demo = build()

if __name__ == "__main__":
    launch(demo)
