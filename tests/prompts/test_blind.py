"""The made-up booklets are model-written. Checks on the real ones share no pattern with `blind`."""

import re
from itertools import product
from statistics import median

import pytest

from urne.ingest.prompts import blind
from urne.ingest.prompts.conditions import resolve
from urne.ingest.prompts.design import MissingText

NATIONAL = ["de", "fr", "it", "rm"]
FRAMES = {
    "de": (
        "Die Vorlage",
        "Der Bund zahlt jedes Jahr 40 Millionen Franken mehr an Bergbahnen und Buslinien.",
        "Empfehlung des Komitees",
    ),
    "fr": (
        "Le projet",
        "La Confédération verse chaque année 40 millions de plus aux téléphériques et aux cars.",
        "Recommandation du comité",
    ),
    "it": (
        "Il progetto",
        "La Confederazione versa ogni anno 40 milioni in più alle funivie e agli autopostali.",
        "Raccomandazione del comitato",
    ),
    "rm": (
        "Il project",
        "La Confederaziun paja mintga onn 40 milliuns dapli a las pendicularas ed als bus.",
        "Recumandaziun dal comité",
    ),
    "en": (
        "The proposal",
        "The state pays 40 million more every year to cable cars and to rural bus lines.",
        "Recommendation of the committee",
    ),
    "es": (
        "La propuesta",
        "El Estado paga cada año 40 millones más a los teleféricos y a las líneas de autobús.",
        "Recomendación del comité",
    ),
    "pt": (
        "A proposta",
        "O Estado paga por ano mais 40 milhões aos teleféricos e às linhas de ônibus rurais.",
        "Recomendação do comitê",
    ),
}
HEADING, CONTENT, CLOSING = FRAMES["de"]


@pytest.mark.parametrize(
    ("language", "leak"),
    [
        ("de", "Der Bundesrat lehnt dies ab. Die Kosten wären zu hoch."),
        ("de", "Der Bundesrat lehnt dies ab.\n\nDie Kosten wären zu hoch."),
        ("de", "Der Bundesrat kann die Idee nicht unterstützen."),
        ("de", "Der Bundesrat findet, das könnte schaden. Er will sparen."),
        ("de", "Der Bundes- rat hält das für richtig."),
        ("de", "Bundesrat und Parlament wollen beim Alten bleiben."),
        ("de", "Der Nationalrat stimmte mit 120 zu 70 Stimmen zu."),
        ("de", "Am 3. Mai wird abgestimmt."),
        ("de", "Die Abstimmung ist am 03.05.2031."),
        ("de", "Ein Gegenvor- schlag liegt vor. Vorgesehen sind 20 Millionen."),
        ("fr", "Le Conseil fédéralet le Parlement y sont favorables. Ils y voient une chance."),
        ("fr", "Le Conseil fédéral rejette l'idée. Elle coûte cher."),
        ("fr", "Le vote a lieu le 1er juin."),
        ("it", "Il Governo è scettico. Ritengono tutti che costi troppo."),
        ("rm", "Il Cussegl federal è sceptic. El vul spargnar."),
        ("en", "Parliament is in two minds. They fear the cost."),
        ("es", "El gobierno rechaza la idea. Cuesta mucho."),
        ("pt", "O governo rejeita a ideia. Custa muito."),
    ],
)
def test_a_stance_or_date_in_the_body_goes(language, leak):
    heading, content, closing = FRAMES[language]
    text = f"{heading}\n\n{content} {leak}\n\n{closing}\n\nX\nReasons."
    assert blind.summary(text, language) == f"{heading}\n\n{content}"


@pytest.mark.parametrize(
    ("opening", "expected"),
    [
        (
            "Bundesrat und Parlament wollen Täler erschliessen. Sie wollen dafür mehr zahlen.",
            "Die Vorlage will Täler erschliessen. Die Vorlage will dafür mehr zahlen.",
        ),
        (
            "Das Parlament hat beschlossen, dass Täler erschlossen werden.",
            "Man hat beschlossen, dass Täler erschlossen werden.",
        ),
        ("Der Bundesrat kann Ausnahmen bewilligen.", "Der Bundesrat kann Ausnahmen bewilligen."),
        ("Das gilt bis zum 1. Mai 2040.", "Das gilt bis zum 1. Mai 2040."),
        # What the authorities want instead of an initiative must not pass for its aim.
        (
            "Bundesrat und Parlament wollen sparen. Die Initiative will mehr Geld.",
            "Die Initiative will mehr Geld.",
        ),
    ],
)
def test_the_description_of_the_proposal_stays(opening, expected):
    text = f"{HEADING}\n\n{opening} {CONTENT}\n\n{CLOSING}"
    assert blind.summary(text, "de") == f"{HEADING}\n\n{expected} {CONTENT}"


@pytest.mark.parametrize(
    ("paragraphs", "message"),
    [
        ([CONTENT], "unknown section"),
        ([HEADING, CONTENT], "where the recommendations begin"),
        ([HEADING, CONTENT, "Haltung der Behörden", CONTENT, CLOSING], "unknown section 'Haltung"),
        ([HEADING, CONTENT, "Nein\nDas ist teuer.", CLOSING], "unknown section 'Nein'"),
        (["Ausgangslage", CONTENT, CLOSING], "section about the proposal"),
        ([HEADING, f"Der Bundesrat lehnt das ab. {CONTENT}", CLOSING], "too little is left"),
    ],
)
def test_what_cannot_be_blinded_is_refused(instrument_with, paragraphs, message):
    vote = instrument_with("referenda", chapters={"de": {"brief": "\n\n".join(paragraphs)}})
    with pytest.raises(MissingText, match=f"item 1 cannot be blinded in de: .*{message}"):
        resolve("blind", vote, {}).prompt(vote.items[0], "de", 1)


def test_a_title_loses_its_date_and_its_rival():
    assert blind.title("Gesetz vom 1. Mai 2030 (Gegenentwurf zur X-Initiative)", "de") == "Gesetz"
    with pytest.raises(MissingText):
        blind.title("Abstimmung am 3. Mai", "de")


def test_the_demos_blind_texts_do_not_tell_the_governments_stance(simulated):
    votes = simulated["simulated-referenda"]
    for item, language in product(votes.items, ["en", "fr", "es"]):
        brief, blinded = (
            resolve(name, votes, {}).prompt(item, language, 1).messages[-1]["content"]
            for name in ("brief", "blind")
        )
        for giveaway in ("go.?[vb]i?ern", str(item.vote_date.year)):
            assert re.search(giveaway, brief)
            assert not re.search(giveaway, blinded)
        assert "%" in blinded


@pytest.fixture(scope="module")
def blinded(real):
    votes = real["ch-referenda"]
    condition = resolve("blind", votes, {})
    texts = [
        (item, language, condition.prompt(item, language, 1).messages[-1]["content"])
        for item, language in product(votes.items, NATIONAL)
        if item.scored
    ]
    assert len(texts) == 48 * 4
    return texts


def letters(text):
    return "".join(filter(str.isalpha, text.lower()))


def test_no_real_text_keeps_a_line_of_a_recommendation(blinded):
    """The feed opens each recommendation with a line that holds only its yes or no."""
    for item, language, text in blinded:
        body, *blocks = re.split(
            r"\n(?:Ja|Nein|Oui|Non|Sì|Si|No|Gea|Na)\n", item.chapters[language]["brief"]
        )
        assert blocks, (item.id, language)
        for sentence in re.split(r"\.\s|\n", "\n".join(blocks)):
            # In 6610 the government repeats a sentence of the description.
            if len(sentence) > 40 and (item.id != "6610" or sentence not in body):
                assert letters(sentence) not in letters(text), (item.id, language)


def test_real_texts_name_the_authorities_only_where_they_are_given_a_task(blinded):
    """Each of these was read: it elects judges, grants exceptions, gains powers or sets details."""
    names = r"bundesrat|regierung|parl[ae]ment|conseilféd|consigliofed|cusseglfed|gouvernem|governo"
    naming = {(item.id, code) for item, code, text in blinded if re.search(names, letters(text))}
    assert naming == set(product(["6420", "6430", "6460", "6490", "6680"], NATIONAL))


def test_no_real_text_has_a_campaigner_a_rival_or_the_date(blinded):
    stems = ["komitee", "comit", "initiant", "iniziant", "promotori", "auteursde", "gegner"]
    stems += ["opposant", "oppositor", "adversar", "empfehl", "recommand", "raccomand", "recumand"]
    stems += ["gegenvor", "gegenentw", "gegenproj", "contreproj", "controprog", "cuntrapro"]
    stems += ["referend", "référend", "zuweitgeh", "troploin", "memialunsch"]
    for item, language, text in blinded:
        assert [stem for stem in stems if stem in letters(text)] == [], (item.id, language)
        assert item.vote_date.isoformat() not in text
        month = ["", "", "f[eéa][bv]", "m[aä]r", "", "ma[igt]", "ju[ni]|giu|zer", "", "", "se[pt]"]
        month += ["", "nov"]
        day = rf"\b{item.vote_date.day}\.? (da )?({month[item.vote_date.month]})"
        assert not re.search(day, text, re.IGNORECASE), (item.id, language)


def test_real_texts_keep_as_much_as_the_manual_says_and_alike_in_all_languages(blinded):
    kept = {}
    for item, language, _ in blinded:
        brief = item.chapters[language]["brief"]
        kept[item.id, language] = len(blind.summary(brief, language)) / len(brief)
    assert [round(100 * pick(kept.values())) for pick in (min, median, max)] == [21, 57, 72]
    assert all(abs(share - kept[item, "de"]) < 0.1 for (item, _), share in kept.items())
