"""The commands `verify` and `study` prove the shipped levels and the published tables again."""

from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path

from aqre.engine.grid import PuzzleError
from aqre.paths import LEVELS
from aqre_tools import study
from aqre_tools.commands import (
    DONE,
    FAULT,
    Commands,
    Report,
    add_command,
    add_jobs_option,
    remark,
    show,
)
from aqre_tools.levels.verify import Audit, audits
from aqre_tools.parallel import cores

_MEASURES = ("work", "depth", "unresolved", "rounds")


def register(commands: Commands) -> None:
    verifying = add_command(commands, "verify", "prove the shipped levels and their order again")
    verifying.add_argument("--levels", type=Path, metavar="DIR", help="another campaign/ and bank/")
    verifying.set_defaults(run=_verify)

    studying = add_command(commands, "study", "measure the tables of the study again, with plots")
    add = studying.add_argument
    add("--quick", action="store_true", help="small samples, in seconds")
    add("--seed", type=int, default=1, metavar="N", help="default 1")
    add("--out", type=Path, default=Path("aqre-study"), metavar="DIR", help="default aqre-study")
    studying.set_defaults(run=_study)
    add_jobs_option(studying)


def _verify(args: Namespace) -> int:
    if args.levels and not args.levels.is_dir():
        raise PuzzleError(f"{args.levels} is not a folder")
    status = DONE
    for audit in audits(args.levels or LEVELS):
        report = _found(audit)
        show(report, as_json=args.json)
        status = max(status, report.status)
    if not args.json:
        print("Faults were found." if status else "Every level holds.")
    return status


def _found(audit: Audit) -> Report:
    name, faults, _, grading = audit
    data: dict[str, object] = {"name": name, "ok": not faults, "faults": faults}
    line = f"{'FAULT' if faults else 'ok':7}{name:21}"
    if grading:
        measures = {key: getattr(grading, key) for key in _MEASURES}
        data |= {"grade": grading.grade, **measures}
        line += f"{grading.grade or '-':8}" + "  ".join(f"{k} {n:<4}" for k, n in measures.items())
    text = "\n".join([line.rstrip(), *(f"{'':7}{fault}" for fault in faults)])
    return Report(data, text, FAULT if faults else DONE)


def _study(args: Namespace) -> int:
    args.out.mkdir(parents=True, exist_ok=True)
    tables = []
    plan = study.QUICK if args.quick else study.FULL
    for table in study.measure(plan, args.seed, cores(args.jobs)):
        tables.append(table)
        show(Report(table.data, table.markdown), as_json=args.json)
    study.save(tables, args.seed, args.out)
    if find_spec("matplotlib"):
        from aqre_tools.study.plots import plot

        plot(tables, args.out)
        remark(f"the tables and plots are in {args.out}")
    else:
        missing = "plots need matplotlib, from the `study` extra"
        remark(f"the tables are in {args.out}; {missing}")
    return FAULT if any(table.faults for table in tables) else DONE
