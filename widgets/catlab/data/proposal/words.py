"""Words that tip the balance where a file's structure leaves it even. They match `sheets.key` of a text."""

import re

_WHO = (
    "person|student|respondent|subject|participant|examinee|candidate|user|case|pupil|learner|testtaker"
    "|sch(ü|ue|u)ler|teilnehmer|proband|[ée]l[èe]ve|[ée]tudiant|alumno|estudiante|aluno|studente|leerling"
)
PERSON = re.compile(rf"({_WHO})(id|no|nr|number|name)?|[ps]?id")
ITEM = re.compile(
    r"(item|question|task|problem|aufgabe|frage|pregunta|quest[ãa]o|domanda|vraag)(id|no|nr|number|name)?|qid"
)
RESPONSE = re.compile(r"resp|response|answer|score|(is)?correct|value|points|marks?")
FACT = re.compile(
    r"(total|sum|raw|final|test)?(score|points|marks?|correct)?|percent(age)?|grade|mean|average|(true)?theta"
    r"|age|sex|gender|(fe)?male|group|class|section|school|year|weight|date|time(stamp)?|duration|nr|no|number"
    r"|row|index|attempt|form|version|cohort|period|wave|rater|treat(ment)?|pass(ed)?|rank"
    r"|geschlecht|sex[eo]|sesso|geslacht|性[别別]"
)
EXTRA_ITEM = re.compile(r"bonus|extra|essay|item|question|task|zusatz|aufgabe|frage|pregunta")

SUMMARY = re.compile(
    r"(class|item|overall|group)?(totals?|sum|mean|average|median)|pointspossible|outof"
    r"|max(imum)?(points|score|marks?)|m(ax|in)imum"
)
SUMMARY_STEM = re.compile(
    r"m[aá]x|^m[ií]n(im|$)|total|^sum|^s[ou]m+[ae]$|mean$|average|^avg|m[eé]dia|^mode$|possible|points|punkt"
    r"|punt[oi]|mittel|schnitt|moyenne|promedio|gemiddeld|bar[èe]me|correct|^sd$"
)
KEY = re.compile(
    r"(answer|scoring)?key|(correct|right)?answers?|correct|solutions?|(muster)?l(ö|oe)sung(en)?"
    r"|(lösungs)?schl(ü|ue)ssel|corrig[ée]|cl[ée]|clave|soluci[óo]n|gabarito|chiave|sleutel|facit"
)

# No structure can tell which of two words is the higher.
_YES = "yes y ja j oui sí si sì sim tak да 是 はい 예 correct right richtig wahr vrai verdadero vero waar ✓ ✔"
_NO = "no n nein nee nej non não nao nie нет 否 いいえ 아니오 incorrect wrong falsch faux falso onwaar ✗ ✘"
YES_NO = dict.fromkeys(_YES.split(), 1) | dict.fromkeys(_NO.split(), 0)
