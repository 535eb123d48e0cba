"""What stands for a missing value. A word that could be a label is a gap only among numbers or dates."""

_SPREADSHEET_ERRORS = (
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"),
    *("#NV", "#WERT!", "#VALEUR!", "#N/D", "#¡VALOR!", "#¡DIV/0!"),
)

LABEL_GAPS = frozenset({"NA", "N/A", "n/a", "?", *_SPREADSHEET_ERRORS})
"""In a text target, and only if two other labels remain."""

CATEGORY_GAPS = LABEL_GAPS | {"", "NaN", "nan", "NULL", "null", "<NA>", "NaT", "\\N"}

NUMBER_GAPS = CATEGORY_GAPS | {
    spelling
    for mark in (
        *("na", "n/a", "n.a.", "n.a", "nan", "null", "none", "nil", "missing", "unknown", "nd", "n.d."),
        *("-", "--", "---", "–", "—", ".", "..", "...", "…", "??"),
    )
    for spelling in (mark, mark.upper(), mark.capitalize())
}
