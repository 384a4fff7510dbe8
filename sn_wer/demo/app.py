"""Put the page together, and serve it."""

import os
from html import escape
from importlib.util import find_spec

from sn_wer.errors import InputError, MissingExtraError

if find_spec("gradio") is None:
    raise MissingExtraError("The demo", "demo")

import gradio as gr

from sn_wer.demo import actions, limits, manual, tabs
from sn_wer.demo.choices import AUTOMATIC
from sn_wer.demo.examples import SYSTEMS_FILE
from sn_wer.demo.views import templates
from sn_wer.harness import has_asr_extra
from sn_wer.scoring.scorer import Scorer

DEFAULT_SPEECH_MODEL = "openai/whisper-base"

_SWEEPS_A_LIFETIME = 20
_INTRODUCTION = f"""\
# SN-WER
A speech model often writes the right word in another script. Word error rate (WER) calls that an error;
script-normalized WER (SN-WER) does not.
See [the paper](https://arxiv.org/abs/2606.02548) and [the manual]({manual.FIRST_PAGE}).
"""


def score(references: str, predictions: str, language: str = AUTOMATIC) -> dict[str, object]:
    """Score text with one utterance a line, and return the result's fields."""
    try:
        rows = actions.typed_rows(references, predictions, language)
    except InputError as error:
        raise gr.Error(escape(str(error), quote=False), print_exception=False) from None
    return Scorer().score_pairs(row.pair for row in rows).as_dict()


def build() -> gr.Blocks:
    # A file may wait for one sweep after it comes of age, and must still be gone in time.
    lifetime = round(60 * limits.UPLOAD_MINUTES)
    sweep = max(lifetime // _SWEEPS_A_LIFETIME, 1)
    with gr.Blocks(title="SN-WER", analytics_enabled=False, delete_cache=(sweep, lifetime - sweep)) as demo:
        gr.Markdown(_INTRODUCTION)
        with gr.Tabs() as pages:
            with gr.Tab("Text"):
                example = tabs.text_tab()
            with gr.Tab("File", id="File"):
                tabs.file_tab(pages, example)
            if has_asr_extra():
                with gr.Tab("Speech"):
                    tabs.speech_tab(os.environ.get("SN_WER_SPEECH_MODEL", DEFAULT_SPEECH_MODEL))
        gr.api(score, api_name="score")  # type: ignore[attr-defined]
    demo.queue(default_concurrency_limit=4)
    return demo  # type: ignore[no-any-return]


def launch(demo: gr.Blocks) -> None:
    """Listens on loopback, unless GRADIO_SERVER_NAME says otherwise."""
    demo.launch(
        theme=gr.themes.Default(primary_hue="blue", font=["system-ui", "sans-serif"], font_mono=["monospace"]),
        css=templates.get_template("demo.css").render(),
        max_file_size=f"{limits.MAX_UPLOAD_MEGABYTES}mb",
        app_kwargs={"routes": [manual.ROUTE]},
        allowed_paths=[str(SYSTEMS_FILE)],
        ssr_mode=False,
    )
