#!/usr/bin/env bash
# Refit the costs of every language, or of those named: tools/fit_all.sh DATA [LANGUAGE ...]
# docs/languages.md says what the folder DATA holds.
set -euo pipefail
data=$1
shift
DAKSHINA="Dakshina v1.0 (Roark et al. 2020, CC BY-SA 4.0)"
AKSHARANTAR="Aksharantar (Madhani et al., AI4Bharat, CC BY and CC0)"
# Each was raised until well under 5% of the near misses in Dakshina's dev lexicon, or its like, were hidden.
declare -A strictness=([as]=7 [bn]=2 [gu]=1.3 [hi]=1.5 [kn]=1.8 [ml]=2.2 [mr]=2.2 [ne]=0.9 [or]=5.5 [pa]=5.5 [si]=1.6 [ta]=1.8 [te]=2 [ur]=4.5)
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

lexicon() { echo "$data/dakshina/$1/lexicons/$1.translit.sampled.train.tsv"; }

for language in ${@:-as bn gu hi kn ml mr ne or pa si ta te ur}; do
  case $language in
    as | or) options=(--lexicon "$data/aksharantar/$language.train.tsv" --text "$data/aksharantar/$language.tune.tsv" --credit "$AKSHARANTAR") ;;
    ne) options=(--lexicon "$(lexicon hi)" --text "$data/aksharantar/ne.tune.tsv" --credit "$AKSHARANTAR, and the Hindi of $DAKSHINA") ;;
    *)
      # The first 2,000 sentences are kept for measuring.
      paste "$data/dakshina/$language/romanized/$language".romanized.rejoined.dev.{native,roman}.txt | tail -n +2001 >"$scratch/text"
      options=(--lexicon "$(lexicon "$language")" --text "$scratch/text" --credit "$DAKSHINA")
      ;;
  esac
  if [ "$language" = hi ]; then
    options+=(--errors "$data/hi.errors.tsv" --credit "$DAKSHINA, and whisper-small's errors on FLEURS (CC BY 4.0)")
  fi
  python -m tools.fit_costs "$language" --strictness "${strictness[$language]}" "${options[@]}"
done
