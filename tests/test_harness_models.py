"""Checkpoints as people really save them: each gets the right transcript, or one line that says what to do."""

import dataclasses
import json
import shutil
import sys
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import SimpleNamespace

import pytest
import speech_fixtures as made
import torch
import transformers

from sn_wer import InputError
from sn_wer.harness.models import open_recognizer
from sn_wer.harness.models.ctc import CtcText
from sn_wer.harness.options import DecodingOptions
from sn_wer.languages.registry import LANGUAGES

WHISPER = "openai/whisper-tiny"
HINDI = LANGUAGES["hi"]


@pytest.fixture
def run(command, tmp_path):
    def run(model, *extra, said=("कमल घर",), references=None, language="hi"):
        data = ["--dataset", made.save_manifest(tmp_path / "audio", said, references), "-l", language]
        ran = command("run", "--model", model, *data, "--output", tmp_path / "runs", "--device", "cpu", *extra)
        if not ran.status:
            (ran.folder,) = tmp_path.glob(f"runs/*/clips/{language}")
            ran.record = json.loads((ran.folder / "run.json").read_bytes())
            ran.heard = [row["prediction"] for row in made.read_rows(ran.folder / "transcripts.jsonl")]
        return ran

    return run


@pytest.fixture
def echo(tmp_path):
    return made.save_echo(tmp_path / "echo")


def assert_one_line(ran, message):
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert message in ran.err


def edit_json(path, without=(), **changes):
    content = {name: value for name, value in json.loads(path.read_bytes()).items() if name not in without}
    path.write_text(json.dumps(content | changes))


def test_either_blank_parts_a_doubled_letter_and_no_marker_is_a_word(run, echo):
    said = ["<s><s>कक<s>म<s>मल<s> <s> घर</s>", "म<pad>म<pad><pad>ा"]
    ran = run(echo, said=said, references=["कममल घर", "ममा"])
    assert (ran.heard, ran.record["scores"]["raw_wer"]) == (["कममल घर", "ममा"], 0)


def test_an_unknown_token_leaves_one_wrong_word(run, echo):
    ran = run(echo, said=["क<unk>मल घर<unk> <unk> नल"], references=["कमल घर का नल"])
    scores = ran.record["scores"]
    assert (ran.heard, scores["sn_wer"], scores["substitutions"]) == (["कˀमल घरˀ ˀ नल"], 0.75, 3)


def test_markers_by_other_names_and_in_lower_case(tmp_path):
    tokens = ["[PAD]", "[UNK]", "|", "A", "<blank>", "<EOS>"]
    vocabulary = {token: index for index, token in enumerate(tokens)}
    named = {"pad_token": "[PAD]", "unk_token": "[UNK]", "eos_token": "<EOS>", "do_lower_case": True}
    text = CtcText(made.ctc_processor(tmp_path, vocabulary, **named).tokenizer)
    assert text.of_frames([3, 3, 0, 3, 4, 3, 2, 1, 1, 3, 5]) == "aaa ˀa"


@pytest.mark.parametrize("frames", [1495, 1496, 2495, 2496, 4000])
def test_a_long_recording_loses_and_repeats_nothing_where_its_windows_meet(run, echo, frames):
    text = ("कमल घर नल " * 400)[: frames - 1] + "ा"
    assert run(echo, said=[text]).heard == [text]


def test_a_real_ctc_checkpoint_gives_the_pipelines_text():
    recognizer = open_recognizer("facebook/wav2vec2-base-960h")
    hum = made.vowels(1.125)
    (heard,) = recognizer.transcribe([hum], recognizer.decoding(HINDI, DecodingOptions()))
    assert heard.text
    assert heard.text == transformers.pipeline("automatic-speech-recognition", recognizer.name)(hum)["text"]


def test_a_language_model_is_used_or_declined_but_never_dropped(run, echo, write, monkeypatch):
    model_file = write("echo/language_model/2gram.arpa", "one")
    monkeypatch.setitem(sys.modules, "kenlm", None)
    assert_one_line(run(echo), "pip install --no-deps pyctcdecode pygtrie kenlm")
    ran = run(echo, "--no-language-model")
    assert (ran.heard, ran.record["settings"]["decoding"]["language_model"]) == (["कमल घर"], False)

    # These stand in for the libraries, which need a compiler.
    def load_from_dir(folder, **_):
        word = (Path(folder) / "language_model/2gram.arpa").read_text()
        return SimpleNamespace(decode=lambda logits: f"<s>{word} {logits.shape[0]}x{logits.shape[1]}")

    decoder = SimpleNamespace(load_from_dir=load_from_dir)
    for name in ("kenlm", "pygtrie", "pyctcdecode"):
        module = SimpleNamespace(__spec__=ModuleSpec(name, None), BeamSearchDecoderCTC=decoder)
        monkeypatch.setitem(sys.modules, name, module)
    assert run(echo).heard == ["one 11x12"]
    model_file.write_text("two")
    assert run(echo).heard == ["two 11x12"]


def test_what_a_ctc_model_will_not_do_is_said(run, echo):
    transformers.Wav2Vec2FeatureExtractor().save_pretrained(echo)
    edit_json(echo / "preprocessor_config.json", processor_class="Wav2Vec2ProcessorWithLM")
    ran = run(echo, "--beams", 5)
    assert "has no language_model folder" in ran.err
    assert "the options for Whisper do not apply" in ran.err


@pytest.mark.parametrize("others", [{}, {"tam": made.vocabulary(made.ALPHABETS["tam"])}])
def test_an_mms_fine_tune_without_an_adapter_file_runs_in_its_own_language(run, tmp_path, others):
    model = tmp_path / "tuned"
    made.ctc_processor(model, {"hin": made.ECHO_TOKENS} | others, target_lang="hin").save_pretrained(model)
    made.echo_model(adapter_attn_dim=4).save_pretrained(model)
    assert run(model).heard == ["कमल घर"]
    assert_one_line(run(model, language="ta"), "adapter for Tamil")


def test_an_mms_run_depends_on_its_own_adapter_alone_and_can_go_back_to_the_models(tmp_path):
    model = made.save_mms(tmp_path / "mms")
    made.ctc_model(12, adapter_attn_dim=4).save_pretrained(model)
    edit_json(model / "tokenizer_config.json", target_lang="hin")
    (model / "adapter.hin.safetensors").unlink()

    def heard(*codes):
        recognizer = open_recognizer(str(model))
        decodings = [recognizer.decoding(LANGUAGES[code], DecodingOptions()) for code in codes]
        return [(recognizer.revision(how), recognizer.transcribe([made.noise(0)[:, 0]], how)) for how in decodings]

    hindi, tamil, hindi_again = heard("hi", "ta", "hi")
    assert hindi == hindi_again
    shutil.copy(model / "adapter.eng.safetensors", model / "adapter.tam.safetensors")
    now = heard("hi", "ta")
    assert (now[0] == hindi, now[1][0] == tamil[0]) == (True, False)


@pytest.mark.parametrize("beside_weights", [False, True])
def test_a_peft_folder_is_told_to_merge(run, echo, write, beside_weights):
    folder = write(f"{'echo' if beside_weights else 'lora'}/adapter_config.json", '{"peft_type": "LORA"}').parent
    assert_one_line(run(folder), "merge_and_unload()")


def test_weights_with_gaps_are_not_filled_at_random(run, echo):
    made.echo_model().wav2vec2.save_pretrained(echo)
    assert_one_line(run(echo), "lacks 2 of its weights, such as lm_head.bias")


@pytest.mark.parametrize(
    ("gone", "message"),
    [("vocab.json", "no tokenizer files"), ("*processor_config.json", "save_pretrained"), ("config.json", "no config")],
)
def test_a_ctc_folder_that_lacks_a_file(run, echo, gone, message):
    for path in echo.glob(gone):
        path.unlink()
    assert_one_line(run(echo), message)


def test_weights_that_change_before_they_are_loaded_are_not_taken_for_the_old_ones(echo):
    recognizer = open_recognizer(str(echo))
    decoding = recognizer.decoding(HINDI, DecodingOptions())
    recognizer.revision(decoding)
    made.save_echo(echo, swapped="कघ")
    with pytest.raises(InputError, match="changed while this command ran"):
        recognizer.prepare(decoding)


@pytest.fixture(scope="module")
def whisper():
    return open_recognizer(WHISPER)


@pytest.fixture
def whisper_folder(tmp_path):
    return made.copy_whisper(tmp_path / "whisper")


def briefly(recognizer, language=HINDI, tokens=8, **options):
    return dataclasses.replace(recognizer.decoding(language, DecodingOptions(**options)), max_new_tokens=tokens)


def hear(recognizer, decoding, *lengths):
    """The texts, and the prompt of each window."""
    recognizer.prepare(decoding)
    fed = []
    with recognizer._model.model.decoder.embed_tokens.register_forward_pre_hook(lambda _, ids: fed.append(ids[0])):
        heard = recognizer.transcribe([made.noise(0, seconds)[:, 0] for seconds in lengths], decoding)
    return heard, [recognizer._tokenizer.decode(row) for ids in fed if ids.shape[1] > 1 for row in ids]


def test_whisper_is_told_the_language_and_hears_a_long_clip_whole(whisper):
    heard, prompts = hear(whisper, briefly(whisper, LANGUAGES["ta"]), 1, 40, 2)
    told = "<|startoftranscript|><|ta|><|transcribe|>"
    assert (len(heard), prompts[:2], set(prompts[2:])) == (3, [f"{told}<|notimestamps|>"] * 2, {told})
    assert len(prompts[2:]) > 1
    assert not any("<|" in text for text, _ in heard)


def test_batch_size_does_not_change_whispers_text(whisper):
    decoding = briefly(whisper, tokens=12)
    clips = [made.noise(seed, seconds)[:, 0] for seed, seconds in enumerate((0.5, 4))]
    assert whisper.transcribe(clips, decoding) == [whisper.transcribe([clip], decoding)[0] for clip in clips]


@pytest.mark.parametrize("gone", [["tokenizer*", "vocab*", "merges*", "*_tokens*"], ["tokenizer.json", "vocab*"]])
def test_a_whisper_folder_without_its_tokenizer_is_refused(run, whisper_folder, tmp_path, gone):
    for path in [path for pattern in gone for path in whisper_folder.glob(pattern)]:
        path.unlink()
    assert_one_line(run(whisper_folder), "has no tokenizer files. Save the processor")
    assert not (tmp_path / "runs").exists()


@pytest.mark.parametrize("age", ["no file", "no languages", "its own language and task"])
def test_an_old_generation_config_decodes_as_a_new_one(whisper, whisper_folder, age):
    path = whisper_folder / "generation_config.json"
    if age == "no file":
        path.unlink()
    elif age == "no languages":
        newer = ("lang_to_id", "task_to_id", "is_multilingual", "no_timestamps_token_id", "max_initial_timestamp_index")
        edit_json(path, without=newer, forced_decoder_ids=[[1, 50259], [2, 50359], [3, 50363]])
    else:
        edit_json(path, language="german", task="translate")
    old = open_recognizer(str(whisper_folder))
    assert old.notices(HINDI, DecodingOptions()) == []
    assert hear(old, briefly(old), 1, 31) == hear(whisper, briefly(whisper), 1, 31)
    old._model.detect_language = lambda **_: torch.tensor([old._tokenizer.convert_tokens_to_ids("<|ta|>")])
    assert "<|ta|><|transcribe|>" in hear(old, briefly(old, detect_language=True), 1)[1][0]


def test_an_english_only_whisper_is_not_said_to_detect(whisper_folder):
    edit_json(whisper_folder / "generation_config.json", without=("lang_to_id", "task_to_id"), is_multilingual=False)
    english = open_recognizer(str(whisper_folder))
    assert english.notices(HINDI, DecodingOptions()) == [f"{whisper_folder} writes only English, and not Hindi."]
    assert hear(english, briefly(english), 1)[1] == ["<|startoftranscript|><|notimestamps|>"]


@pytest.mark.parametrize(
    ("text", "loops"),
    [
        ("वह बोला " + "ठीक है " * 7, True),
        ("अ" + "ा" * 60, True),
        ("मैं कल घर जाऊँगा। " * 3, True),
        ("मैं कल सुबह अपने घर जाऊँगा। " * 2, False),
        ("हाँ हाँ हाँ हाँ, 1000000 ठीक है...", False),
    ],
)
def test_what_counts_as_a_loop(whisper, text, loops):
    assert whisper.loops(text.strip()) is loops


@pytest.fixture
def stuck_whisper(tmp_path):
    return made.save_stuck_whisper(tmp_path / "whisper")


def test_loops_and_the_token_cap_are_counted_also_when_reused(run, stuck_whisper):
    for _ in range(2):
        ran = run(stuck_whisper, said=["घर", "नल"], references=["घर", "the " * 20])
        assert ran.heard == [" ".join(["the"] * 20)] * 2
        assert (ran.record["clips"]["looped"], ran.record["clips"]["hit_token_cap"]) == (1, 2)
        assert (ran.record["looped"], ran.record["hit_token_cap"]) == (["0.wav"], ["0.wav", "1.wav"])
        for shown in (ran.out, (ran.folder / "report.html").read_text("utf-8")):
            assert "1 clip(s) looped" in shown
            assert "2 clip(s) hit the cap of 20 tokens" in shown
    assert ran.record["clips"]["reused"] == 2


def test_the_fallback_ends_a_loop_in_the_same_way_in_any_batch(run, stuck_whisper, tmp_path):
    run(stuck_whisper, said=["घर", "नल"])
    ran = run(stuck_whisper, "--temperature-fallback", said=["घर", "नल"])
    assert ran.record["clips"] == {"scored": 2, "reused": 0, "looped": 0, "hit_token_cap": 0, "from_format_1": 0}
    assert ran.heard[0] == ran.heard[1] != ""
    shutil.rmtree(tmp_path / "runs")
    torch.manual_seed(1)
    assert run(stuck_whisper, "--temperature-fallback", "--batch-size", 2, said=["घर", "नल"]).heard == ran.heard


def test_the_fallback_leaves_alone_what_did_not_loop(whisper):
    greedy, prompts = hear(whisper, briefly(whisper), 1)
    assert hear(whisper, briefly(whisper, temperature_fallback=True), 1) == (greedy, prompts)
