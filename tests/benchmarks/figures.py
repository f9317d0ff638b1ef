"""Turns the records of a mutation run into the benchmark's measures."""

from pathlib import Path

from tablelaw.yaml_json import read_yaml
from tablelaw_reference import InputError

from tests.benchmarks import oracle

SURVIVORS = Path(__file__).with_name("survivors.yaml")
FOUND, MISSED, FEATURE = "found", "missed", "fault in another feature"
EXCUSES = ("equivalent", oracle.LEGAL)
TITLES = {"all": "every feature", "bare": "new and apply", "face-down": "face-down cards"}


def read_survivors(game):
    entries = read_yaml(SURVIVORS)[game]
    for name, entry in entries.items():
        if not isinstance(entry, dict) or entry.get("is") not in EXCUSES or not entry.get("because"):
            raise InputError(f"{entries.where(name)}: give `is` ({' or '.join(EXCUSES)}) and `because`")
    return entries


def outcome(runs, features, excuse=None):
    """What became of a mutant under one set of features, given its record for each run."""
    record = runs[features]
    if record["verdict"] == "fails":
        return FOUND
    if record["verdict"] == "error":
        return MISSED
    if excuse and excuse.get("features", features) == features:
        return excuse["is"]
    if record["verdict"] == "aside":
        return FEATURE
    kind = record["oracle"]
    if features != "all" and kind.startswith(oracle.FEATURE):
        return FEATURE
    # A fault that the suite shows with more features is real, even if the oracle overlooked it.
    overlooked = runs.get("all", {}).get("verdict") == "fails"
    return kind if kind in (oracle.SAME, oracle.LEGAL) and not overlooked else MISSED


def share(part, whole):
    return f"{len(part)}/{len(whole)} {len(part) / len(whole):6.1%}" if whole else "-"


def measures(mutants, records, features, excuses):
    """The column of the table for one set of features, and the mutants to study, by heading."""
    ran = [mutant for mutant in mutants if features in records.get(mutant.id, ())]
    became = {m: outcome(records[m.id], features, excuses.get(m.id)) for m in ran}

    def those(*outcomes):
        return [mutant for mutant in ran if became[mutant] in outcomes]

    def run(mutant):
        return records[mutant.id][features]

    found, real = those(FOUND), those(FOUND, MISSED)
    tables = [m for m in found if m.origin == "table"]
    blamed = [m for m in tables if run(m)["clauses"][0] in m.clauses]
    close = [m for m in tables if set(run(m)["clauses"]) & {*m.clauses, *m.nested}]
    answering = [m for m in tables if run(m)["clauses"][0] != "engine.crash"]
    # The contract blames a refused legal move on the clause that grants it, whichever row was changed.
    pointed = [m for m in answering if not run(m).get("refused")]
    long = [m for m in found if run(m)["steps"] > 1]
    compared = [m for m in real if "baseline" in records[m.id]]
    column = {
        "mutants": len(ran),
        "  of the tables": sum(m.origin == "table" for m in ran),
        **{f"  {name}": len(those(name)) for name in (oracle.SAME, *EXCUSES, FEATURE)},
        "real faults": len(real),
        "  found": share(found, real),
        "  found by the baseline": share(
            [m for m in compared if records[m.id]["baseline"]["found"]], compared
        ),
        "table mutants blamed on the row's clause": share(blamed, tables),
        "  leaving out crashes": share(blamed, answering),
        "  and refusals of legal moves": share([m for m in pointed if m in blamed], pointed),
        "  in any failure, or on a row that it runs": share(close, tables),
        "cases of at most one move": share([m for m in found if m not in long], found),
        "most moves in a case": max((run(m)["steps"] for m in found), default="-"),
    }
    lists = {
        "Missed": those(MISSED),
        "Survived as no real fault": those(oracle.SAME, *EXCUSES),
        "Blamed on another clause": [m for m in tables if m not in blamed],
        "Cases of several moves": long if features == "all" else [],
        "Found, but recorded as no real fault": [
            m for m in found if m.id in excuses and excuses[m.id].get("features", features) == features
        ],
    }
    return column, lists


def described(mutant, record):
    if record["verdict"] == "fails":
        wanted = f" (the row has {', '.join(mutant.clauses)})" if mutant.clauses else ""
        what = f"{record['clauses'][0]}{wanted} in {record['steps']} moves: {record['message']}"
    else:
        what = "; ".join(
            filter(None, (record.get(key) for key in ("verdict", "message", "oracle", "detail")))
        )
    return f"  {mutant.id}  reading {record.get('reading')}\n    {mutant.about}\n    {what}"


def report(mutants, records, feature_sets, excuses):
    lines, columns = [], []
    for features in feature_sets:
        column, lists = measures(mutants, records, features, excuses)
        columns.append(column)
        for heading, listed in lists.items():
            if listed:
                lines += [f"{heading} ({TITLES[features]}):"]
                lines += [*(described(m, records[m.id][features]) for m in listed), ""]
    lines.append(" " * 44 + "".join(f"{TITLES[features]:>18}" for features in feature_sets))
    lines += [f"{name:44}" + "".join(f"{column[name]:>18}" for column in columns) for name in columns[0]]
    return "\n".join(lines)
