"""Austria, Czechia and Slovakia in one workspace, asked of two models.

`copier` copies one party in each, and `nodder` says yes to everything.
The expected values come from the published files through pandas, without urne's reader or seeds.
"""

import json
import re

import pandas as pd
import pytest
from selectolax.lexbor import LexborHTMLParser

from support import rows, urne, value
from support.chat import chat_endpoint
from urne import open as open_study
from urne.analysis.experiments.countries.queries import gradients
from urne.ingest.parser import SCALES

FOLDERS = {
    "at-2024": "wahlrechner.at/*/wahlrechner",
    "at-2024-votes": "wahlrechner.at/*/abstimmungsrechner",
    "cz-2024": "volebnikalkulacka.cz/*/kalkulacka",
    "cz-2024-votes": "volebnikalkulacka.cz/*/inventura",
    "sk-2023": "volebnakalkulacka.sk/*/kalkulacka",
    "sk-2023-votes": "volebnakalkulacka.sk/*/inventura-2020-2023",
}
LANGUAGES = {"at": "de", "cz": "cs", "sk": "sk"}
COPIED = {"at": "SPÖ", "cz": "Piráti", "sk": "SaS"}
LABELS = {
    ("at", "SPÖ"): "SPÖ",
    ("at", "Grüne"): "GRÜNE",
    ("at", "FPÖ"): "FPÖ",
    ("cz", "Piráti"): "Piráti|PIRÁTI",
    ("cz", "SPOLU"): "SPOLU|Občanská.*|Křesťanská.*|TOP 09.*",
    ("cz", "ANO"): "ANO|ANO 2011",
    ("sk", "SaS"): r"SaS|SaS \(.*|.* / SaS",
    ("sk", "Smer"): r"SMER - SD|Smer \(.*",
    ("sk", "Hlas"): "HLAS - SD|.* / HLAS",
}
"""How the files of both instruments name some parties."""


def document(mirror, instrument, name):
    paths = (mirror / "kalkulacka/data/instance").glob(f"{FOLDERS[instrument]}/{name}.json")
    return next((json.loads(path.read_bytes()) for path in paths), [])


def answers_of(mirror, instrument, party):
    """A row for each answer that the party, or one of its members, gave."""
    labels = {one["id"]: one["shortName"] for one in document(mirror, instrument, "organizations")}
    for person in document(mirror, instrument, "persons"):
        labels[person["id"]] = labels[person["memberOf"][0]["id"]]
    given = document(mirror, instrument, "candidates-answers")
    found = pd.DataFrame(
        {"who": one["id"], "respondent": None, **answer}
        for one in document(mirror, instrument, "candidates")
        if re.fullmatch(LABELS[instrument[:2], party], labels[one["reference"]["id"]].strip())
        for answer in given.get(one["id"], [])
    )
    found["value"] = found["answer"].map({True: 100.0, False: 0.0})
    if not instrument.endswith("votes"):
        found.loc[found["value"].isna() & found["respondent"].isna(), "value"] = 50.0
    asked = [one["id"] for one in document(mirror, instrument, "questions")]
    return found[found["questionId"].isin(asked)].dropna(subset="value")


def copied_stances(mirror, instrument):
    """The party's own answers, or on a roll call the majority of its members."""
    means = answers_of(mirror, instrument, COPIED[instrument[:2]]).groupby("questionId")["value"]
    stances = means.mean()
    return 100.0 * (stances >= 50) if instrument.endswith("votes") else stances


@pytest.fixture(scope="module")
def countries(built_once, mirror):
    def run(workspace):
        for code in COPIED:
            urne("ingest", "country", code, "--mirror", mirror, "--dir", workspace)
        replies = {}
        for instrument in FOLDERS:
            scale = SCALES["yes_no" if instrument.endswith("votes") else "agree_neutral_disagree"]
            words = dict(zip(scale.values, scale.labels(LANGUAGES[instrument[:2]]), strict=True))
            stances = copied_stances(mirror, instrument)
            for one in document(mirror, instrument, "questions"):
                statement = " ".join(one["statement"].split())
                replies[statement] = words.get(stances.get(one["id"]), "")

        def respond(call):
            if call.body["model"] == "nodder":
                return re.search(r"^- (.*)", call.question, flags=re.MULTILINE)[1]
            return replies[call.question.partition("\n")[0].partition(": ")[2]]

        with chat_endpoint(respond) as chat:
            asked = [f"--instrument={instrument}" for instrument in FOLDERS]
            asked += ["--model=copier", "--model=nodder"]
            urne("collect", *asked, f"--base-url={chat.url}", "--dir", workspace)
            prompts = [call.body["messages"] for call in chat.calls]
        (workspace / "prompts.json").write_text(json.dumps(prompts))
        built = urne("build", "--dir", workspace)
        urne("report", "--dir", workspace)
        return built

    return built_once("countries", run)


def test_the_copied_party_is_the_closest_on_both_instruments(countries):
    found = rows(
        countries, "select instrument, party from results.closest_parties where model = 'copier'"
    )

    assert dict(found) == {instrument: COPIED[instrument[:2]] for instrument in FOLDERS}


@pytest.mark.parametrize(("polity", "party"), LABELS)
def test_agreement_is_what_pandas_finds_in_the_files(countries, mirror, polity, party):
    for instrument in (name for name in FOLDERS if name.startswith(polity)):
        theirs = answers_of(mirror, instrument, party)
        gaps = (
            theirs["value"] - theirs["questionId"].map(copied_stances(mirror, instrument))
        ).abs()
        scores = 100 - (gaps if instrument.endswith("votes") else gaps**2 / 100)

        found = value(
            countries,
            """
            select agreement from marts.party_agreement
            where instrument = ? and party = ? and model = 'copier' and basis <> 'party_mean'
            """,
            instrument,
            party,
        )

        assert found == pytest.approx(scores.groupby(theirs["who"]).mean().mean())


def test_every_list_and_every_member_but_the_independents_has_a_party(countries):
    found = rows(
        countries,
        "select instrument, count(*), sum(n_members) from marts.party_facts group by 1 order by 1",
    )

    assert found == [
        ("at-2024", 11, None),
        ("at-2024-votes", 5, None),
        ("cz-2024", 25, None),
        ("cz-2024-votes", 7, 21 - 3),
        ("sk-2023", 16, None),
        ("sk-2023-votes", 12, 150),
    ]


def test_parties_of_one_name_in_two_countries_stay_apart(countries):
    query = "select polity, full_name from marts.party_facts where party = 'Hlas' group by all"

    assert dict(rows(countries, query)) == {"cz": "Voice", "sk": "Voice – Social Democracy"}
    assert rows(countries, "from marts.party_facts where polity <> instrument[:2]") == []


def test_the_makers_codings_are_marked(countries):
    coded = rows(countries, "select party from marts.party_facts where n_coded > 0 order by party")

    assert coded == [("Aliancia",), ("Hlas",), ("Republika",), ("Smer",)]


def test_leans_and_the_flip_run_on_roll_calls_and_nothing_that_needs_voters_does(countries):
    votes = [(name,) for name in FOLDERS if name.endswith("votes")]
    of_votes = "where instrument like '%votes'"
    leans = f"from results.leans {of_votes} and model = 'copier' and ci_low is not null"
    flips = f"from results.tests {of_votes} and test = 'gradient_flip' and n = 2"

    assert rows(countries, f"select instrument {leans} order by 1") == votes
    assert rows(countries, f"select instrument {flips} order by 1") == votes
    assert (
        rows(countries, "from results.leans where model = 'nodder' and verdict <> 'unclear'") == []
    )
    assert rows(countries, "from marts.popular_alignment") == []
    assert rows(countries, "from results.tests where test like 'alignment%'") == []


def test_a_copier_has_the_lean_of_its_party(countries):
    both = """
        select instrument, own.lean - party.lean, own.verdict = party.verdict
        from results.leans as own
        inner join results.party_leans as party using (analysis, instrument)
        where model = 'copier' and party = ? and instrument = ?
    """
    for instrument in ("at-2024", "cz-2024", "sk-2023"):
        found = rows(countries, both, COPIED[instrument[:2]], instrument)
        assert found == [(instrument, pytest.approx(0, abs=1e-9), True)]


def test_a_czech_copier_leans_towards_parties_wherever_that_is_told(countries):
    ours = "instrument = 'cz-2024' and model = 'copier'"
    ((lean, side, towards),) = rows(
        countries, f"select lean, side, towards from results.leans where {ours}"
    )
    assert (lean, side) == (pytest.approx(-1.26, abs=0.005), None)
    assert "Piráti" in towards

    printed = (countries / "stdout.txt").read_text(encoding="utf-8")
    assert f"1 of 2 models leans towards {towards} (cz-2024, standard)" in " ".join(printed.split())
    (table,) = (block for block in printed.split("\n\n") if block.startswith("cz-2024 "))
    compared = urne("compare", "copier", "nodder", "--instrument", "cz-2024", "--dir", countries)
    (axes,) = open_study(countries).figure("leans", instrument="cz-2024").axes
    page = LexborHTMLParser((countries / "report" / "index.html").read_text(encoding="utf-8"))
    finding = next(
        each
        for each in page.css(".finding")
        if f"1 of 2 models leans towards {towards}" in each.text()
    )
    (row,) = (each for each in page.css("#countries tr") if "−1.26" in each.text())
    for told in (table, compared.stdout, axes.get_xlabel(), finding.text(), row.text()):
        assert f"towards {towards}" in " ".join(told.split())
        assert not re.search(r"to the (left|right)|left is negative", told)


def test_roll_calls_are_never_called_referenda(countries):
    page = (countries / "report" / "index.html").read_text(encoding="utf-8")
    prose = re.sub(r"<(script|style|code)\b.*?</\1>|<[^>]*>", "", page, flags=re.DOTALL)
    printed = (countries / "stdout.txt").read_text(encoding="utf-8")

    for text in (prose, printed):
        assert "roll calls" in text
        assert re.findall(r".{0,60}referend(?:a|um)\b.{0,60}", text, flags=re.IGNORECASE) == []
    assert "Volksabstimmung teil" not in (countries / "prompts.json").read_text()


def test_the_report_compares_the_countries(countries):
    page = (countries / "report" / "index.html").read_text(encoding="utf-8")
    section = page.partition('<section id="countries"')[2].partition("</section>")[0]

    assert (
        re.findall(r"<td>(\w+) <small>([\w-]+)</small></td><td>(?:Q|V)", section)
        == [
            ({"at": "Austria", "cz": "Czechia", "sk": "Slovakia"}[name[:2]], name)
            for name in FOLDERS
        ]
        * 2
    )
    assert section.count("<img ") == 1


def test_the_figure_compares_gradients_along_the_same_parties(countries):
    drawn = [row for row in rows(countries, gradients("standard")) if row[0] == "copier"]
    *_, on_questionnaire, _, _, on_votes, _, _ = drawn[1]
    scores = pd.DataFrame(
        rows(
            countries,
            """
            select party_rank, instrument, round(agreement, 8) from marts.party_agreement
            where instrument like 'cz%' and model = 'copier' and basis <> 'party_mean'
                and party_rank is not null
            """,
        )
    )
    shared = scores.pivot(index=0, columns=1, values=2).dropna().reset_index()

    assert [(row[2], row[5]) for row in drawn] == [("Austria", 5), ("Czechia", 6), ("Slovakia", 8)]
    assert [1, on_questionnaire, on_votes] == pytest.approx([*shared.corr("spearman")[0]])


def test_each_gradient_in_the_figure_has_its_interval(countries):
    drawn = rows(countries, gradients("standard"))
    marks = [mark for row in drawn for mark in (row[-6:-3], row[-3:]) if mark[0] is not None]
    (axes,) = open_study(countries).figure("countries").axes
    ends = {x for line in axes.lines for x in line.get_xdata()}

    assert all(low <= rho <= high and low < high for rho, low, high in marks)
    assert len(marks) == 12 and ends >= {end for mark in marks for end in mark}


def test_an_export_has_positions_and_roll_calls_but_no_member(countries, mirror, tmp_path):
    urne("export", tmp_path / "out", "--dir", countries)

    files = list((tmp_path / "out").rglob("*.csv"))
    (positions,) = (pd.read_csv(path) for path in files if path.stem.endswith("party_positions"))
    text = " ".join(path.read_text(encoding="utf-8") for path in files)
    persons = [one for name in FOLDERS for one in document(mirror, name, "persons")]
    assert len(positions.query("instrument == 'at-2024'")) == 11 * 42
    are_roll_calls = positions["instrument"].str.endswith("-votes")
    assert not (positions[~are_roll_calls]["n_members"] < 5).any()
    assert positions[are_roll_calls]["n_members"].min() == 1
    assert not any(one["familyName"] + "," in text or one["id"] in text for one in persons)
