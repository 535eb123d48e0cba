"""Read a table, give its columns their types, and split its rows."""

from firstfit.data.dataset import ARRAYS_FILE, DESCRIPTION_FILE
from firstfit.data.listings import write_columns, write_rows
from firstfit.data.prepare import prepare
from firstfit.job import Job, run


def main(job: Job) -> None:
    dataset = prepare(job.settings, job.folder)
    if "sha256" in job.settings:
        # An importing workflow may have made the table only after this recipe was written.
        job.amend(sha256=[file.sha256 for file in dataset.files][-len(job.settings["sha256"]) :])
    dataset.save(job.output(DESCRIPTION_FILE), job.output(ARRAYS_FILE))
    write_rows(dataset, job.output("rows.csv"))
    write_columns(dataset, job.output("columns.csv"))


if __name__ == "__main__":
    run(main)
