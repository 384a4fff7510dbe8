"""Lay out the page, and wire it to the actions."""

import os
from collections.abc import Callable
from functools import partial
from html import escape
from importlib.util import find_spec
from typing import Any

from sn_wer.errors import InputError, MissingExtraError

if find_spec("gradio") is None:
    raise MissingExtraError("The demo", "demo")

import gradio as gr
from starlette.middleware import Middleware

from sn_wer.demo import actions, limits
from sn_wer.demo.examples import EXAMPLES, Example
from sn_wer.demo.uploads import CountUploads
from sn_wer.files.two_files import LAYOUTS
from sn_wer.harness import has_asr_extra
from sn_wer.languages.registry import LANGUAGES
from sn_wer.reports.page import templates
from sn_wer.scoring.scorer import METHODS, Scorer
from sn_wer.scoring.settings import DEFAULT_METHOD

DEFAULT_SPEECH_MODEL = "openai/whisper-base"
_UNUSED_UPLOAD_SECONDS = 600
_PRIVATE: dict[str, Any] = {"api_visibility": "private"}


def score(references: str, predictions: str, language: str = actions.AUTOMATIC) -> dict[str, object]:
    """Score text with one utterance a line, and return the result's fields."""
    try:
        rows = actions.typed_rows(references, predictions, language)
    except InputError as error:
        raise gr.Error(escape(str(error), quote=False), print_exception=False) from None
    return Scorer().score_pairs(row.pair for row in rows).as_dict()


def build() -> gr.Blocks:
    with gr.Blocks(title="SN-WER", analytics_enabled=False, delete_cache=(60, _UNUSED_UPLOAD_SECONDS)) as demo:
        gr.Markdown(
            "# SN-WER\nA speech model often writes the right word in another script. "
            "WER calls that an error; SN-WER does not."
        )
        with gr.Tab("Text"):
            _text_tab()
        with gr.Tab("File"):
            _file_tab()
        if has_asr_extra():
            with gr.Tab("Speech"):
                _speech_tab(os.environ.get("SN_WER_SPEECH_MODEL", DEFAULT_SPEECH_MODEL))
        gr.api(score, api_name="score")  # type: ignore[attr-defined]
    demo.queue(default_concurrency_limit=4)
    return demo  # type: ignore[no-any-return]


def launch(demo: gr.Blocks) -> None:
    """Listens on loopback, unless GRADIO_SERVER_NAME says otherwise."""
    demo.launch(
        theme=gr.themes.Default(primary_hue="blue", font=["system-ui", "sans-serif"], font_mono=["monospace"]),
        css=templates.get_template("demo.css").render(),
        max_file_size=f"{limits.MAX_UPLOAD_MEGABYTES}mb",
        app_kwargs={"middleware": [Middleware(CountUploads)]},
        ssr_mode=False,
    )


def _settings(language: str = actions.AUTOMATIC) -> list[Any]:
    languages = [("By script", actions.AUTOMATIC), *sorted((found.name, code) for code, found in LANGUAGES.items())]
    methods = [(name if name == DEFAULT_METHOD else f"{name} (the paper's)", name) for name in METHODS]
    with gr.Row():
        return [
            gr.Dropdown(languages, value=language, label="Language", min_width=130),
            gr.Dropdown(methods, value=DEFAULT_METHOD, label="Method", min_width=130),
        ]


def _text_tab() -> None:
    first = EXAMPLES[0]
    result = gr.HTML(
        actions.score_text(first.references, first.predictions, first.language, DEFAULT_METHOD), elem_id="text-result"
    )
    with gr.Row():
        references = gr.Textbox(
            first.references,
            label="References, one a line",
            lines=3,
            min_width=280,
            max_lines=10,
            elem_classes="any-script",
        )
        predictions = gr.Textbox(
            first.predictions,
            label="Predictions, one a line",
            lines=3,
            min_width=280,
            max_lines=10,
            elem_classes="any-script",
        )
    language, method = _settings(first.language)
    inputs = [references, predictions, language, method]
    button = gr.Button("Score", variant="primary")
    button.click(actions.score_text, inputs, result, scroll_to_output=True, **_PRIVATE)
    gr.on([language.input, method.input], actions.score_text, inputs, result, **_PRIVATE)
    with gr.Row(elem_id="examples"):
        for example in EXAMPLES:
            gr.Button(example.title, size="md", min_width=150).click(
                partial(_show, example), None, [*inputs, result], scroll_to_output=True, **_PRIVATE
            )
    _note(f"Up to {limits.MAX_TEXT_LINES:,} lines and {limits.MAX_TEXT_CHARACTERS:,} characters a side.")


def _show(example: Example) -> tuple[str, ...]:
    values = example.references, example.predictions, example.language, DEFAULT_METHOD
    return *values, actions.score_text(*values)


def _file_tab() -> None:
    with gr.Row():
        transcripts = gr.File(label="A table, or the predictions alone", height=170, elem_id="transcripts")
        references = gr.File(label="References, if apart", file_count="multiple", height=170, elem_id="references")
    settings = _settings()
    with gr.Accordion("If the file is not understood", open=False), gr.Row():
        reading = [
            gr.Dropdown([actions.AUTOMATIC, *LAYOUTS], label="Two files: --layout"),
            *(
                gr.Textbox(label=f"A table: --{name}")
                for name in ("reference-column", "prediction-column", "sheet", "id-column")
            ),
        ]
    button = gr.Button("Score the file", variant="primary")
    _note(
        "A table is CSV, TSV, JSON, Parquet or xlsx. Two files are tables with ids, parallel lines, Kaldi text, "
        "sclite trn or id|text lines. "
        f"Up to {limits.MAX_UPLOAD_MEGABYTES} MB and {limits.MAX_FILE_ROWS:,} rows. Files are deleted once scored."
    )
    _on_upload_scored(button, actions.score_upload, [transcripts, references], [*settings, *reading], "file-result")


def _speech_tab(model: str) -> None:
    def score_clip(*values: Any) -> str:
        from sn_wer.demo import speech  # imports torch, which the other tabs need not wait for

        return speech.score_clip(model, *values)

    clip = gr.Audio(sources=["upload", "microphone"], type="filepath", editable=False, label="Clip", elem_id="clip")
    reference = gr.Textbox(label="What is said in it", elem_classes="any-script")
    settings = _settings()
    button = gr.Button("Transcribe and score", variant="primary")
    _note(f"{model} transcribes up to {limits.MAX_CLIP_SECONDS} seconds. The clip is deleted once scored.")
    _on_upload_scored(button, score_clip, [clip], [reference, *settings], "speech-result")


def _on_upload_scored(
    button: gr.Button, action: Callable[..., str], uploads: list[Any], others: list[Any], result_id: str
) -> None:
    """The uploads are gone afterwards, so their boxes are emptied."""
    result = gr.HTML(elem_id=result_id)
    button.click(
        lambda *values: (action(*values), *[None] * len(uploads)), [*uploads, *others], [result, *uploads], **_PRIVATE
    )


def _note(text: str) -> None:
    gr.HTML(f'<p class="sn"><span class="quiet">{escape(text)}</span></p>', padding=False)
