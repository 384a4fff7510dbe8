#!/usr/bin/env bash
# Refit the costs of every language, or of those named: tools/fit_all.sh DATA [LANGUAGE ...]
# sn_wer/languages/tables/README.md says what the folder DATA holds.
set -euo pipefail
data=$1
shift
DAKSHINA="Dakshina v1.0 (Roark et al. 2020, CC BY-SA 4.0)"
AKSHARANTAR="Aksharantar (Madhani et al., AI4Bharat, CC BY and CC0)"
# The percentage of near misses that may pass. It is higher where more of a lexicon's neighbours are true variants.
declare -A missed=([as]=2.6 [bn]=2.6 [gu]=1.3 [hi]=2.3 [kn]=1.4 [ml]=2.7 [mr]=1.8 [ne]=3.6 [or]=3 [pa]=2.8 [si]=1.9 [ta]=2.7 [te]=2.35 [ur]=2.3)
missed+=([brx]=4.9 [kok]=4.3 [ks]=4 [mai]=4.05 [mni]=2.5 [sa]=2.8 [sd]=2)
declare -A neighbour=([kok]=mr [mai]=hi [sa]=hi)
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

lexicon() { echo "$data/dakshina/$1/lexicons/$1.translit.sampled.train.tsv"; }

for language in ${@:-${!missed[@]}}; do
  case $language in
    as | brx | ks | mni | or) options=(--lexicon "$data/aksharantar/$language.train.tsv" --sample "$data/same/$language.words.tsv" --credit "$AKSHARANTAR") ;;
    kok | mai | sa)
      # A neighbour's lexicon brings the names and loanwords that the mined words lack.
      cat "$data/aksharantar/$language.train.tsv" "$(lexicon "${neighbour[$language]}")" >"$scratch/lexicon"
      options=(--lexicon "$scratch/lexicon" --sample "$data/same/$language.words.tsv" --credit "$AKSHARANTAR, and $DAKSHINA")
      ;;
    ne) options=(--lexicon "$(lexicon hi)" --sample "$data/same/ne.words.tsv" --credit "$AKSHARANTAR, and the Hindi of $DAKSHINA") ;;
    *)
      # The first 2,000 sentences are kept for the report.
      paste "$data/dakshina/$language/romanized/$language".romanized.rejoined.dev.{native,roman}.txt | tail -n +2001 >"$scratch/text"
      options=(--lexicon "$(lexicon "$language")" --text "$scratch/text" --credit "$DAKSHINA")
      ;;
  esac
  case $language in
    as) options+=(--errors "$data/different/as.words-near.tsv") ;;
    bn) options+=(--sample "$data/same/bn.informal.tsv" --credit "$DAKSHINA, and BanglaTLit (Fahim et al. 2024, MIT)") ;;
    hi) options+=(--errors "$data/different/hi.whisper.tsv" --credit "$DAKSHINA, and whisper-small's errors on FLEURS (CC BY 4.0)") ;;
  esac
  python -m tools.fit_costs "$language" --missed "${missed[$language]}" "${options[@]}"
done
