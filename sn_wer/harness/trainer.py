"""A `compute_metrics` for the Trainer and the Seq2SeqTrainer of `transformers`."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sn_wer.errors import InputError
from sn_wer.harness.models.ctc import CtcText
from sn_wer.languages.registry import find_language
from sn_wer.scoring.scorer import Scorer

_PADDING = -100

Ids = NDArray[np.integer]


def make_compute_metrics(
    processor: Any, language: str | None = None, **settings: Any
) -> Callable[[Any], dict[str, float]]:
    """Make the `compute_metrics` for a processor or tokenizer. `settings` are those of `Scorer`.

    Lower is better, so set `greater_is_better=False` beside `metric_for_best_model="sn_wer"`.
    """
    tokenizer = getattr(processor, "tokenizer", processor)
    ctc_text = CtcText(tokenizer) if _is_ctc(processor, tokenizer) else None
    scorer = Scorer(**settings)
    if language is not None:
        scorer.check(find_language(language))

    def decode(rows: Iterable[Ids], *, are_frames: bool) -> list[str]:
        kept = [row[row != _PADDING].tolist() for row in rows]
        if ctc_text is None:
            return [processor.decode(ids, skip_special_tokens=True) for ids in kept]
        return list(map(ctc_text.of_frames if are_frames else ctc_text.of_labels, kept))

    def predicted_ids(outputs: Any) -> Ids:
        predicted = np.asarray(outputs[0] if isinstance(outputs, tuple) else outputs)
        if predicted.ndim < 3:
            return predicted
        if ctc_text is None:
            raise InputError(
                "These are logits of a model that was shown the reference, which would flatter it. "
                "Use Seq2SeqTrainer with predict_with_generate=True."
            )
        return np.where(predicted.max(axis=-1) == _PADDING, _PADDING, predicted.argmax(axis=-1))

    def compute_metrics(evaluation: Any) -> dict[str, float]:
        outputs, labels = evaluation.predictions, evaluation.label_ids
        # With eval_do_concat_batches=False each is a list of batches, of different widths.
        if not (isinstance(labels, list) and np.ndim(labels[0]) == 2):
            outputs, labels = [outputs], [labels]
        result = scorer.score(
            predictions=decode(chain.from_iterable(map(predicted_ids, outputs)), are_frames=True),
            references=decode(chain.from_iterable(map(np.asarray, labels)), are_frames=False),
            language=language,
        )
        return {name: value for name, value in result.as_dict().items() if isinstance(value, int | float)}

    return compute_metrics


def _is_ctc(processor: Any, tokenizer: Any) -> bool:
    """Parakeet's CTC models and its transducers share a tokenizer. Only whether repeats merge tells them apart."""
    if hasattr(tokenizer, "word_delimiter_token"):
        return True
    token = next(
        token for token in range(len(tokenizer)) if tokenizer.decode([token], skip_special_tokens=True).strip()
    )
    return bool(processor.decode([token, token]) == processor.decode([token]))
