"""A server that has OpenAI's /audio/transcriptions."""

import hashlib
import io
import json
import os
import random
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import SplitResult, urlsplit

import requests
import soundfile
import urllib3

from sn_wer.errors import InputError
from sn_wer.files.cues import seconds_in
from sn_wer.harness.data.clips import Samples
from sn_wer.harness.models.recognizer import Decoding, FailedClipError, Heard, Recognizer
from sn_wer.harness.models.whisper_rules import loops, whisper_code
from sn_wer.harness.options import DecodingOptions, EngineOptions
from sn_wer.languages.registry import Language

KEY_VARIABLE = "SN_WER_API_KEY"

_ROUTE = "/audio/transcriptions"
_IN_FLIGHT = 4
_TRIES = 5
_FIRST_WAIT_SECONDS = 1.0
_LONGEST_WAIT_SECONDS = 600
_TOO_MANY_REQUESTS = 429
_PASSING_FAULTS = (408, _TOO_MANY_REQUESTS, *range(500, 600))
_FATAL = {
    **dict.fromkeys(range(300, 400), "Redirects are not followed, lest the key go elsewhere. Give the final URL."),
    **dict.fromkeys((401, 402, 403), f"Check the key in {KEY_VARIABLE}, and its account."),
    **dict.fromkeys((404, 405), "Check --model and --endpoint."),
}
# Some servers say this with the status of a bad clip.
_WRONG_MODEL = re.compile(
    r"(invalid|unknown|unsupported|no such)[ _]model|model\W\S*\W*(is |was |does )?(not[ _](found|exist|supported))|"
    r"model_not_found|pinned to",
    re.IGNORECASE,
)


class EndpointRecognizer(Recognizer):
    engine = "endpoint"

    def __init__(self, model: str, endpoint: str, options: EngineOptions) -> None:
        self._model, self._url, self._timeout = model, _route_of(endpoint), options.timeout
        self.name = f"{model}@{self._url.netloc}"
        self.concurrency = options.concurrency or _IN_FLIGHT
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not re.fullmatch("[!-~]*", self._key):
            raise InputError(f"{KEY_VARIABLE} has a space or a character that no key has. Set it to the key alone.")
        self._answers = 0
        self._quiet_until = 0.0

    def revision(self, decoding: Decoding) -> str:
        """A digest, since a URL's path or query may be a secret."""
        return f"sha256:{hashlib.sha256(ascii([self._model, self._url.geturl()]).encode()).hexdigest()[:32]}"

    def decoding(self, language: Language, options: DecodingOptions) -> Decoding:
        return Decoding(language=None if options.detect_language else whisper_code(language))

    def notices(self, language: Language, options: DecodingOptions) -> list[str]:
        if options.beams > 1 or options.temperature_fallback:
            return [f"{self.name} decodes as its server chooses, so --beams and --temperature-fallback do not apply."]
        return []

    def loops(self, text: str) -> bool:
        return loops(text)

    def transcribe(self, clips: Sequence[Samples], decoding: Decoding) -> list[Heard]:
        (samples,) = clips
        soundfile.write(wav := io.BytesIO(), samples, self.sampling_rate, format="WAV", subtype="PCM_16")
        tries = 0
        while True:
            while (wait := self._quiet_until - time.monotonic()) > 0:
                time.sleep(wait)
            answers_before, tries, status = self._answers, tries + 1, None
            try:
                response = self._post(wav.getvalue(), decoding.language)
            except requests.RequestException as error:
                reason = self._reason_for(error, is_last=tries == _TRIES)
            else:
                if (status := response.status_code) in range(200, 300):
                    self._answers += 1
                    return [Heard(_text_in(response))]
                reason = self._refusal(response)
                self._obey_retry_after(response)
            if tries == _TRIES:
                raise FailedClipError(f"{reason}, after {_TRIES} tries")
            time.sleep(_FIRST_WAIT_SECONDS * 2 ** (tries - 1) * random.uniform(1, 1.25))
            # While others get through, a rate limit only means that this clip's turn has not come.
            if status == _TOO_MANY_REQUESTS and self._answers > answers_before:
                tries = 0

    def _post(self, wav: bytes, language: str | None) -> requests.Response:
        with requests.Session() as session:
            session.trust_env = self._url.scheme == "https"  # a proxy could read the key in plain HTTP
            return session.post(
                self._url.geturl(),
                data={"model": self._model, "language": language, "response_format": "json"},
                files={"file": ("clip.wav", wav, "audio/wav")},
                auth=self._authorize,  # given even with no key, or a password in .netrc would be sent
                timeout=self._timeout,
                allow_redirects=False,
            )

    def _authorize(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"
        return request

    def _reason_for(self, error: requests.RequestException, *, is_last: bool) -> str:
        """A server that cannot be reached is no fault of one clip, and stops the run."""
        cause = error.args[0] if error.args else None
        if isinstance(cause, urllib3.exceptions.MaxRetryError) and (is_last or not self._answers):
            detail = str(cause.reason).rpartition("): ")[2]
            raise InputError(f"{self._url.netloc} cannot be reached: {detail:.200}. Check --endpoint and the server.")
        return f"no answer in {self._timeout:g} s" if isinstance(error, requests.Timeout) else "the connection broke"

    def _refusal(self, response: requests.Response) -> str:
        """Why to try again. It raises where that would be no use."""
        status, said = response.status_code, response.text
        with suppress(ValueError, LookupError, TypeError):
            said = str(response.json()["error"]["message"])
        # Servers quote a key that they refuse, whole or in part.
        said = "" if status == 401 else said.replace(self._key, "[key]") if self._key else said
        reason = f"HTTP {status} {' '.join(said.split()):.200}".strip().rstrip(".")
        if advice := _FATAL.get(status) or (_WRONG_MODEL.search(response.text) and "Check --model."):
            raise InputError(f"{self.name} answered {reason}. {advice}")
        if status not in _PASSING_FAULTS:
            raise FailedClipError(reason)
        return reason

    def _obey_retry_after(self, response: requests.Response) -> None:
        """Every request waits, and not only the one that was told to."""
        seconds = 0.0
        with suppress(urllib3.exceptions.InvalidHeader):
            asked = response.headers.get("Retry-After", "")
            seconds = seconds_in(asked) or urllib3.Retry().parse_retry_after(asked)
        if seconds > _LONGEST_WAIT_SECONDS:
            raise InputError(f"{self.name} asks for a wait of over {_LONGEST_WAIT_SECONDS} s. Run this again later.")
        self._quiet_until = max(self._quiet_until, time.monotonic() + seconds)


def _route_of(endpoint: str) -> SplitResult:
    """From a server's address, its base URL as OpenAI's clients take it, or the route itself."""
    with suppress(ValueError):
        url = urlsplit(endpoint.strip())
        if url.scheme in ("http", "https") and url.hostname and url.port != 0 and "@" not in url.netloc:
            return url._replace(path=(url.path.rstrip("/") or "/v1").removesuffix(_ROUTE) + _ROUTE, fragment="")
    raise InputError(f"--endpoint takes a URL such as https://HOST/v1. It holds no key: that goes in {KEY_VARIABLE}.")


def _text_in(response: requests.Response) -> str:
    with suppress(ValueError, LookupError, TypeError):
        answer = json.loads(response.content)
        if isinstance(text := answer["text"], str) and not answer.get("error"):
            return text.strip()
    raise FailedClipError("the answer holds no transcript")
