"""Tiny models and data sets in the layouts of the real ones."""

import io
import json

import numpy as np
import pyarrow
import pyarrow.parquet
import safetensors.torch
import soundfile
import torch
import transformers

ALPHABETS = {"hin": "कमलनरघा", "tam": "கடலமன்", "urd-script_arabic": "کتابمر", "urd-script_latin": "abcdef"}
SENTENCES = ['"कमल घर', "NA", "राम का नाम", 'घर" कल']


def noise(seed, seconds=0.6, rate=16_000, channels=1):
    return np.random.default_rng(seed).uniform(-0.3, 0.3, (round(seconds * rate), channels)).astype(np.float32)


def vocabulary(letters):
    return {token: index for index, token in enumerate(["<pad>", "<s>", "</s>", "<unk>", "|", *letters])}


def ctc_model(size, **options):
    torch.manual_seed(0)
    config = transformers.Wav2Vec2Config(
        vocab_size=size, hidden_size=16, num_hidden_layers=1, num_attention_heads=2, intermediate_size=16,
        conv_dim=(8, 8), conv_stride=(20, 16), conv_kernel=(20, 16), num_conv_pos_embeddings=4,
        num_conv_pos_embedding_groups=2, do_stable_layer_norm=True, feat_extract_norm="layer", mask_time_prob=0,
        initializer_range=0.5, **options,
    )  # fmt: skip
    return transformers.Wav2Vec2ForCTC(config)


def ctc_processor(folder, vocabularies, **options):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "vocab.json").write_text(json.dumps(vocabularies), encoding="utf-8")
    tokenizer = transformers.Wav2Vec2CTCTokenizer(str(folder / "vocab.json"), **options)
    return transformers.Wav2Vec2Processor(transformers.Wav2Vec2FeatureExtractor(return_attention_mask=True), tokenizer)


def save_ctc(folder):
    ctc_processor(folder, vocabulary(ALPHABETS["hin"])).save_pretrained(folder)
    ctc_model(len(vocabulary(ALPHABETS["hin"]))).save_pretrained(folder)
    return folder


def save_mms(folder):
    vocabularies = {code: vocabulary(letters) for code, letters in ({"eng": "abc"} | ALPHABETS).items()}
    ctc_processor(folder, vocabularies, target_lang="eng").save_pretrained(folder)
    for code, tokens in reversed(vocabularies.items()):
        model = ctc_model(len(tokens), adapter_attn_dim=4)
        safetensors.torch.save_file(dict(model._get_adapters()), folder / f"adapter.{code}.safetensors")
    model.save_pretrained(folder)
    return folder


def save_common_voice(corpus, locale, sentences=SENTENCES):
    (corpus / locale / "clips").mkdir(parents=True)
    lines = ["client_id\tpath\tsentence_id\tsentence\tlocale"]
    for index, sentence in enumerate(sentences):
        soundfile.write(corpus / locale / f"clips/clip{index}.mp3", noise(index, 0.5 + index % 4 / 5, 48_000), 48_000)
        lines.append(f"speaker{index % 2}\tclip{index}.mp3\ts{index}\t{sentence}\t{locale}")
    (corpus / locale / "test.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return corpus


def save_parquet(path, text_column="transcription"):
    def audio(index):
        soundfile.write(content := io.BytesIO(), noise(index), 16_000, format="WAV")
        return {"bytes": content.getvalue(), "path": f"test/{index}00.wav"}

    path.parent.mkdir(parents=True)
    columns = {
        "id": [7, 7, 8],
        "audio": list(map(audio, range(3))),
        text_column: ["घर", "घर", "कमल"],
        "gender": [0, 1, 0],
    }
    pyarrow.parquet.write_table(pyarrow.table(columns), path)
