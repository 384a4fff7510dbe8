"""A `compute_metrics` for the Trainer and the Seq2SeqTrainer of `transformers`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from sn_wer.errors import InputError
from sn_wer.scoring.scorer import Scorer
from sn_wer.languages.registry import find_language

_PADDING = -100
# A letter of no script: "<unk>" would lose its brackets and cut its word in three.
_UNKNOWN_LETTER = "ˀ"


def make_compute_metrics(
    processor: Any, language: str | None = None, **settings: Any
) -> Callable[[Any], dict[str, float]]:
    """Make the `compute_metrics` for a processor or tokenizer. `settings` are those of `Scorer`.

    Lower is better, so set `greater_is_better=False` beside `metric_for_best_model="sn_wer"`.
    """
    tokenizer = getattr(processor, "tokenizer", processor)
    is_ctc = hasattr(tokenizer, "word_delimiter_token")
    scorer = Scorer(**settings)
    if language is not None:
        scorer.counter_for(find_language(language))

    def decode(ids: Any, *, collapse: bool) -> list[str]:
        if not is_ctc:
            ids = np.where(ids == _PADDING, tokenizer.pad_token_id, ids)
            return list(tokenizer.batch_decode(ids, skip_special_tokens=True))
        # skip_special_tokens would drop the blanks that keep a doubled letter's halves apart.
        silent = [_PADDING, *(token for token in (tokenizer.bos_token_id, tokenizer.eos_token_id) if token is not None)]
        texts = tokenizer.batch_decode(
            np.where(np.isin(ids, silent), tokenizer.pad_token_id, ids), group_tokens=collapse
        )
        return [text.replace(str(tokenizer.unk_token), _UNKNOWN_LETTER) for text in texts]

    def compute_metrics(evaluation: Any) -> dict[str, float]:
        outputs = evaluation.predictions
        predicted = np.asarray(outputs[0] if isinstance(outputs, tuple) else outputs)
        if predicted.ndim == 3:
            if not is_ctc:
                raise InputError(
                    "These are logits of a model that was shown the reference, which would flatter it. "
                    "Use Seq2SeqTrainer with predict_with_generate=True."
                )
            predicted = np.where(predicted.max(axis=-1) == _PADDING, _PADDING, predicted.argmax(axis=-1))
        result = scorer.score(
            predictions=decode(predicted, collapse=True),
            references=decode(np.asarray(evaluation.label_ids), collapse=False),
            language=language,
        )
        return {name: value for name, value in result.as_dict().items() if isinstance(value, int | float)}

    return compute_metrics
