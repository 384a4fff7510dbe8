"""The controls that the tabs share, and the wiring that keeps a result true to them."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import gradio as gr

from sn_wer.demo import limits, uploads
from sn_wer.demo.choices import AUTOMATIC
from sn_wer.demo.views import asks_for_a_choice
from sn_wer.languages.registry import LANGUAGES
from sn_wer.matching.transliteration import installed_methods
from sn_wer.scoring.settings import DEFAULT_METHOD

PRIVATE: dict[str, Any] = {"api_visibility": "private"}
DETECT = ("Detect", AUTOMATIC)
KEPT = f"An upload is deleted when you clear it, and at the latest after {limits.UPLOAD_MINUTES} minutes."

# The page keeps the inputs that were scored, and so can tell a change however it was made. A file is its path.
_KEY = "(values) => JSON.stringify(values, ['path'])"
_NOTE_SCORED = f"""(...values) => {{
  const result = document.getElementById('%s');
  result.scored = ({_KEY})(values.slice(0, %d));
  delete result.dataset.outdated;
  return values.slice(0, %d);
}}"""
_MARK_OUTDATED = f"""(...values) => {{
  const result = document.getElementById('%s'), hasChanged = result.scored !== ({_KEY})(values.slice(0, %d));
  result.toggleAttribute('data-outdated', hasChanged);
  return hasChanged && %s && result.querySelector('[role=alert]') ? '' : {{ __type__: 'update' }};
}}"""
_BRING_INTO_VIEW = """() => { setTimeout(() => {
  const result = document.getElementById('%s'), { top, height } = result.getBoundingClientRect();
  const hasMovedOn = 'outdated' in result.dataset || document.querySelector('input[aria-expanded=true]');
  if (!hasMovedOn && (top < 0 || top + Math.min(height, 330) > innerHeight)) {
    result.scrollIntoView({ block: height > innerHeight ? 'start' : 'nearest' });
  }
}, 100); }"""


def language_and_method() -> list[Any]:
    languages = [DETECT, *sorted((found.name, code) for code, found in LANGUAGES.items())]
    methods = [(DEFAULT_METHOD, DEFAULT_METHOD), *((f"{name} (the paper's)", name) for name in installed_methods())]
    with gr.Row():
        return [dropdown("Language", languages), dropdown("Method", methods)]


def dropdown(label: str, choices: Sequence[tuple[str, str]]) -> Any:
    return gr.Dropdown(choices, value=choices[0][1], label=label, min_width=130, interactive=True)


def note(text: str) -> None:
    gr.HTML(f'<p class="sn"><span class="quiet">{escape(text)}</span></p>', padding=False)


def wire(
    button: Any,
    action: Callable[..., str],
    given: Sequence[Any],
    settings: Sequence[Any],
    result: Any,
    *,
    state: Sequence[Any] = (),
    accordion: Any = None,
) -> None:
    """Score on a press, and again when a setting changes. A change to what is given marks the result as outdated.

    The button and the settings share one event, which runs once more after any change made while it was running.
    With an event each, the slower could finish last, and leave its figures under the other's settings.
    `accordion` holds settings, and is opened when a message asks for one.
    """

    def run(event: gr.EventData, *values: Any) -> Any:
        is_waiting_for_input = event.target is not button and not values[0]
        html = "" if is_waiting_for_input else action(*values)
        return {result: html} | ({accordion: gr.update(open=True)} if accordion and asks_for_a_choice(html) else {})

    inputs = [*given, *settings, *state]
    gr.on(
        [button.click, *(setting.change for setting in settings)],
        run,
        inputs,
        [result, accordion] if accordion else [result],
        js=_NOTE_SCORED % (result.elem_id, len(given), len(inputs)),
        trigger_mode="always_last",
        **PRIVATE,
    ).then(None, js=_BRING_INTO_VIEW % result.elem_id, **PRIVATE)
    button.click(None, js=_BRING_INTO_VIEW % result.elem_id, **PRIVATE)  # so that the wait is seen too
    for box in given:  # a message goes with its file, but stays in sight while a text is mended
        mark = _MARK_OUTDATED % (result.elem_id, len(given), "false" if isinstance(box, gr.Textbox) else "true")
        box.change(None, given, result, js=mark, trigger_mode="multiple", **PRIVATE)


def keep_while_held(box: Any) -> None:
    def hold(request: gr.Request, held: str | list[str] | None) -> None:
        uploads.hold(request.session_hash or "", box.elem_id, [held] if isinstance(held, str) else held or ())

    box.change(hold, box, queue=False, show_progress="hidden", **PRIVATE)
