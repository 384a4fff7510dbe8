"""The three tabs."""

from functools import partial
from pathlib import Path
from typing import Any

import gradio as gr

from sn_wer.demo import actions, limits
from sn_wer.demo.choices import AUTOMATIC, EMPTY, NO_COLUMN, Choices, offered_by
from sn_wer.demo.controls import DETECT, KEPT, PRIVATE, dropdown, keep_while_held, language_and_method, note, wire
from sn_wer.demo.examples import EXAMPLES, SYSTEMS_FILE, SYSTEMS_TITLE, Example
from sn_wer.files.formats import icefall
from sn_wer.files.two_files import LAYOUTS
from sn_wer.scoring.settings import DEFAULT_METHOD

_ALWAYS_NEEDED = ("reference_column", "prediction_column")
# A tab is drawn only once it is opened.
_PRESS = """async () => {
  const button = () => document.getElementById('%s');
  while (!button()) await new Promise(requestAnimationFrame);
  button().click();
}"""


def text_tab() -> Any:
    """Returns the button of the example that the File tab shows."""
    first = _values_of(EXAMPLES[0])
    result = gr.HTML(actions.score_text(*first), elem_id="text-result")
    with gr.Row():
        texts = [
            gr.Textbox(
                text, label=f"{name}, one a line", lines=3, min_width=280, max_lines=10, elem_classes="any-script"
            )
            for name, text in zip(("References", "Predictions"), first, strict=False)
        ]
    settings = language_and_method()
    button = gr.Button("Score", variant="primary", elem_id="score-text")
    wire(button, actions.score_text, texts, settings, result)
    with gr.Row(elem_id="examples"):
        for example in EXAMPLES:
            gr.Button(example.title, size="md", min_width=135).click(
                partial(_values_of, example), None, [*texts, *settings], show_progress="hidden", **PRIVATE
            ).then(None, js=_PRESS % "score-text", **PRIVATE)
        of_systems = gr.Button(SYSTEMS_TITLE, size="md", min_width=135)
    note(f"Up to {limits.MAX_TEXT_LINES:,} lines and {limits.MAX_TEXT_CHARACTERS:,} characters a side.")
    return of_systems


def _values_of(example: Example) -> tuple[str, str, str, str]:
    return example.references, example.predictions, AUTOMATIC, DEFAULT_METHOD


def file_tab(tabs: Any, example: Any) -> None:
    """`example` is a button of another tab, which leads here."""
    with gr.Row():
        references, transcripts = (
            gr.File(label=label, file_count="multiple", height=150, min_width=260, elem_id=name)
            for name, label in (("references", "References, if apart"), ("transcripts", "A table, or the predictions"))
        )
    boxes: list[Any] = [transcripts, references]
    settings = language_and_method()
    with gr.Accordion("Columns and layout", open=False) as accordion, gr.Row():
        choices = [
            *(dropdown(field.replace("_", " ").capitalize(), [DETECT]) for field in Choices._fields[:-3]),
            dropdown("Layout", [DETECT, *((name, name) for name in (*LAYOUTS, icefall.LAYOUT))]),
            dropdown("Null predictions", [("Refuse", AUTOMATIC), ("Empty", EMPTY)]),
            gr.Dropdown([], multiselect=True, label="Columns to compare", min_width=260, interactive=True),
        ]
    with gr.Row():
        button = gr.Button("Score the file", variant="primary", elem_id="score-file", scale=2)
        own_example = gr.Button(f"Example: {SYSTEMS_TITLE.lower()}", elem_id="file-example", min_width=260)
    result = gr.HTML(elem_id="file-result")
    note(
        "A table is CSV, TSV, JSON, Parquet or xlsx. Files of one side may also be plain text, subtitles, the JSON of "
        "Whisper or a vendor, trn, STM or CTM; several on each side pair by name. To compare systems, give one table "
        "of them all, or a file for each. "
        f"Up to {limits.MAX_UPLOAD_MEGABYTES} MB a file and {limits.MAX_FILE_ROWS:,} rows. {KEPT}"
    )
    wire(button, actions.score_upload, boxes, [*settings, *choices], result, accordion=accordion)
    for box in boxes:
        keep_while_held(box)
    gr.on([box.change for box in boxes], _offer, [*boxes, *choices], choices, show_progress="hidden", **PRIVATE)
    own_example.click(
        lambda: ([str(SYSTEMS_FILE)], None, AUTOMATIC, DEFAULT_METHOD),
        outputs=[*boxes, *settings],
        show_progress="hidden",
        **PRIVATE,
    ).then(None, js=_PRESS % "score-file", **PRIVATE)
    example.click(lambda: gr.Tabs(selected="File"), outputs=tabs, show_progress="hidden", **PRIVATE).then(
        None, js=_PRESS % "file-example", **PRIVATE
    )


def _offer(transcripts: list[str] | None, references: list[str] | None, *values: Any) -> list[Any]:
    """Fill the lists with the files' own columns and sheets.

    One that was chosen stays while a file has it. Any other choice was about the files before these, and goes.
    """
    offer = offered_by([Path(name) for names in (transcripts, references) for name in (names or ())[:2]])
    updates = []
    for field, value in zip(Choices._fields[:-3], values, strict=False):
        own = offer.sheets if field == "sheet" else offer.columns
        none = [] if field in (*_ALWAYS_NEEDED, "sheet") else [("None", NO_COLUMN)]
        stays = any(value == name for _, name in own)
        updates.append(gr.update(choices=[DETECT, *none, *own], value=value if stays else AUTOMATIC))
    return [*updates, AUTOMATIC, AUTOMATIC, gr.update(choices=offer.columns, value=[])]


def speech_tab(model: str) -> None:
    def score_clip(*values: Any) -> str:
        from sn_wer.demo import speech  # imports torch, which the other tabs need not wait for

        return speech.score_clip(model, *values)

    note(f"Record up to {limits.MAX_CLIP_SECONDS} seconds, or upload WAV, FLAC, MP3 or Ogg. Convert M4A or WebM first.")
    clip = gr.Audio(sources=["upload", "microphone"], type="filepath", editable=False, label="Clip", elem_id="clip")
    reference = gr.Textbox(label="What is said in it", elem_classes="any-script")
    settings = language_and_method()
    button = gr.Button("Transcribe and score", variant="primary")
    result = gr.HTML(elem_id="speech-result")
    note(f"{model} transcribes it. {KEPT}")
    remembered = gr.State({}, time_to_live=60 * limits.UPLOAD_MINUTES)
    wire(button, score_clip, [clip, reference], settings, result, state=[remembered])
    keep_while_held(clip)
