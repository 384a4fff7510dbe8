"""`make_compute_metrics`, inside real Trainers."""

import re
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
import speech_fixtures as made
import tokenizers
import torch
import transformers

from sn_wer import InputError
from sn_wer.harness.models import open_recognizer
from sn_wer.harness.trainer import make_compute_metrics


@pytest.fixture
def ctc_processor(tmp_path):
    return made.ctc_processor(tmp_path / "processor", made.vocabulary("कमलघरkamlgh"))


@pytest.fixture(scope="module")
def whisper_processor():
    return transformers.AutoProcessor.from_pretrained("openai/whisper-tiny")


def padded(rows):
    return np.array([[*row, *[-100] * (max(map(len, rows)) - len(row))] for row in rows])


def arguments(kind, folder, **options):
    return kind(str(folder), report_to=[], use_cpu=True, per_device_eval_batch_size=1, disable_tqdm=True, **options)


def test_ctc_collapses_predictions_but_not_labels_and_changes_no_array(ctc_processor):
    ids = ctc_processor.tokenizer.convert_tokens_to_ids
    frames = padded([ids([*"kkamal|मम", "<pad>", "म"]), ids(list("घर"))])
    logits = np.where(frames[..., None] == -100, -100.0, np.eye(20)[frames.clip(0)])
    labels = padded([ids(list("कमल|मम")), ids(["घ", "<unk>", "र"])])
    for predictions in (logits, (logits, None), frames):
        copies = logits.copy(), frames.copy(), labels.copy()
        scores = make_compute_metrics(ctc_processor, "hi")(SimpleNamespace(predictions=predictions, label_ids=labels))
        assert (scores["wer"], scores["sn_wer"], scores["reference_words"]) == pytest.approx((2 / 3, 1 / 3, 3))
        assert all(map(np.array_equal, copies, (logits, frames, labels)))
    assert all(type(value) in (int, float) for value in scores.values())


def test_generated_ids_are_padded_on_both_sides(whisper_processor):
    def encoded(*texts):
        return padded(whisper_processor.tokenizer(list(texts)).input_ids)

    compute = make_compute_metrics(whisper_processor, "hi")
    scores = compute(SimpleNamespace(predictions=encoded("mera naam", "x"), label_ids=encoded("मेरा नाम", "घर")))
    assert (scores["wer"], scores["sn_wer"]) == pytest.approx((1, 1 / 3))
    with pytest.raises(InputError, match="predict_with_generate"):
        compute(SimpleNamespace(predictions=np.zeros((1, 2, 3)), label_ids=encoded("घर")))


def test_ctc_markers_are_no_words_and_an_unknown_letter_spoils_one(ctc_processor):
    ids = ctc_processor.tokenizer.convert_tokens_to_ids
    frames = padded([ids(["<s>", "म", "<s>", "म", "|", "घ", "<unk>", "र", "</s>"])])
    compute = make_compute_metrics(ctc_processor, "hi")
    scores = compute(SimpleNamespace(predictions=frames, label_ids=padded([ids(list("मम|घर"))])))
    assert (scores["raw_wer"], scores["sn_wer"], scores["substitutions"], scores["insertions"]) == (0.5, 0.5, 1, 0)


@pytest.fixture
def parakeet_tokenizer():
    words = {word: index for index, word in enumerate(["<unk>", "▁धीरे", "▁चलो", "<pad>"])}
    backend = tokenizers.Tokenizer(tokenizers.models.WordLevel(words, "<unk>"))
    backend.decoder = tokenizers.decoders.Metaspace()
    return transformers.ParakeetTokenizer(tokenizer_object=backend, pad_token="<pad>", unk_token="<unk>")


def test_parakeet_keeps_the_repeated_words_of_its_labels(parakeet_tokenizer):
    def wer(processor, predictions):
        evaluation = SimpleNamespace(predictions=predictions, label_ids=np.array([[1, 1, 2, 3, -100]]))
        scores = make_compute_metrics(processor, "hi")(evaluation)
        assert scores["reference_words"] == 3
        return scores["wer"]

    def processor(kind):
        return transformers.ParakeetProcessor(
            transformers.Wav2Vec2FeatureExtractor(), parakeet_tokenizer, decoder_type=kind
        )

    frames, merged = np.array([[1, 1, 3, 1, 2, 2]]), np.array([[1, 1, 2]])
    for ctc in (parakeet_tokenizer, processor("ctc")):
        assert [wer(ctc, given) for given in (frames, np.eye(4)[frames], merged)] == pytest.approx([0, 0, 1 / 3])
    assert wer(processor("tdt"), merged) == 0


def test_batches_that_were_not_joined(ctc_processor, whisper_processor):
    texts = [["घर", "कमल घर"], ["कल"]]
    heard = [["घर", "कमल कर"], ["कल"]]
    for processor, as_output in (
        (whisper_processor, lambda ids: ids),
        (ctc_processor, lambda ids: np.eye(20)[ids.clip(0)]),
        (ctc_processor, lambda ids: (np.eye(20)[ids.clip(0)], None)),
    ):
        labels, outputs = ([padded(processor.tokenizer(batch).input_ids) for batch in side] for side in (texts, heard))
        evaluation = SimpleNamespace(predictions=list(map(as_output, outputs)), label_ids=labels)
        scores = make_compute_metrics(processor, "hi")(evaluation)
        assert (scores["sn_wer"], scores["reference_words"]) == (0.25, 4)


@pytest.mark.parametrize("joined", [True, False])
def test_inside_a_ctc_trainer(tmp_path, joined):
    processor = made.ctc_processor(tmp_path / "processor", made.ECHO_TOKENS)
    rows = [
        {
            "input_values": torch.tensor(soundfile.read(made.speak(tmp_path / "a.wav", said), dtype="float32")[0]),
            "labels": torch.tensor(processor.tokenizer(text).input_ids),
        }
        for text, said in (("घर", "<s>घघर"), ("कमल घर कल", "कमल घर नल"))
    ]
    trainer = transformers.Trainer(
        made.echo_model(),
        arguments(transformers.TrainingArguments, tmp_path, eval_do_concat_batches=joined),
        compute_metrics=make_compute_metrics(processor, "hi"),
    )
    scores = trainer.evaluate(rows)
    assert (scores["eval_reference_words"], scores["eval_sn_wer"]) == (4, 0.25)


def test_the_documented_example_evaluates_and_keeps_the_best_checkpoint(whisper_processor, root, tmp_path, monkeypatch):
    example = re.findall(r"```py\n(.*?)```", (root / "docs/harness.md").read_text("utf-8"), re.S)[-1]
    model = transformers.WhisperForConditionalGeneration.from_pretrained("openai/whisper-tiny")
    features = whisper_processor(made.noise(0)[:, 0], sampling_rate=16_000, return_tensors="pt").input_features[0]
    rows = [{"input_features": features, "labels": torch.tensor(whisper_processor.tokenizer("मेरा नाम").input_ids[1:])}]
    monkeypatch.chdir(tmp_path)
    names = {"model": model, "processor": whisper_processor, "train_data": rows, "test_data": rows, "collator": None}
    exec(example, names)
    trainer = names["trainer"]
    prompts = []
    with model.model.decoder.embed_tokens.register_forward_pre_hook(lambda _, given: prompts.append(given[0])):
        assert trainer.evaluate(max_new_tokens=4)["eval_reference_words"] == 2
    assert whisper_processor.decode(prompts[0][0]).startswith("<|startoftranscript|><|hi|><|transcribe|>")

    # The model now says, epoch by epoch: half right, all right but in Latin letters, and all wrong.
    said = iter(["मेरा काम", "mera naam", "कुछ और"])
    monkeypatch.setattr(
        model, "generate", lambda **_: torch.tensor([whisper_processor.tokenizer(next(said)).input_ids])
    )
    trainer.args.save_only_model = True
    trainer.train()
    assert (trainer.state.best_metric, trainer.state.best_model_checkpoint[-12:]) == (0, "checkpoint-2")
    assert open_recognizer(trainer.state.best_model_checkpoint).sampling_rate == 16_000  # it holds its processor
