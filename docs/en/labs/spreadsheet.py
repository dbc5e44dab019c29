# %% [markdown]
# # A notebook for your table {#spreadsheet}
#
# You have a spreadsheet, and a column in it that you would like to predict. Can
# it be done, and how well? This notebook is a template for finding out. It does
# the work of [`mlbook run`](../beyond/your-table.md), but shows the summary part by
# part, and after each part asks you what only you can know.
#
# [Install the book's package](../reference/python.md#install), save this
# notebook from the book's site in the folder that holds your files, and [open
# it](../reference/python.md#notebooks). Run it once as it stands, on the book's
# invented students. Then change one cell of code and run it again. Your table
# never leaves your computer.
#
# ## Name your files {#files}
#
# You need a table with one row for each example, names at the top of the columns,
# and the right answers in one of them. It may be an Excel, OpenDocument or CSV
# file. A second table, with the same features, holds the rows that still need an
# answer.
#
# This is the cell to change. Put a file's name in quotes, such as `"pupils.xlsx"`, in
# place of each `datasets.path(...)`. With `new=None`, the rows whose label is blank
# are the new ones. If there are none of those either, write `out=None` too.

# %%
from mlbook import datasets, project

result = project.run(
    table=datasets.path("archive_en.xlsx"),
    label="Cheated?",  # the column to predict
    new=datasets.path("new_students_en.xlsx"),
    ignore=[],  # columns that the model must not see
    out="predictions.xlsx",
    report="report.html",
    lang="en",
)

# %% [markdown]
# ## Was it read as you meant? {#read}
#
# That one call took all [seven steps](../first-project/workflow.md#steps). Its summary
# has four parts. `sections` gives each as a pair of a title and its lines, `dict` turns
# the pairs into a dictionary, and the function `show` prints one part. The first says
# what was found in the file.

# %%
summary = dict(result.sections())


def show(title):
    for line in summary[title]:
        print(line)


show("The table")

# %% [markdown]
# <!-- assert result.ignored == ["№"] and len(result.features) == 2 -->
#
# Is that the number of rows you expected? Are the classes the ones you know? In
# the archive, the column `№` was left out, since a row's number says nothing
# about a student. If something of yours was misread, add one of these arguments
# to the call of `project.run`, with a comma after it. [The
# reference](../reference/command.md#options) has them all; these are the usual
# ones:
#
# - `sheet="Spring"` reads another sheet.
# - `keep=["Room"]` uses a column that was left out.
# - `task="regression"` treats ratings from 1 to 5 as quantities, not as
#   classes.
# - `decimal="comma"` reads `1,200` as 1.2.
#
# Now answer three questions, before you look at the test. Each guards against
# [a way in which a test can lie](../beyond/leakage.md).
#
# 1. Will you know every feature at the moment when you need the answer? "Sent to the
#    dean" would predict cheating well, because it is filled in afterwards. Put such
#    columns in `ignore`.
# 2. Are several rows about one person or thing, while the new rows are about others?
#    Name the column that says whom, as in `group="Pupil"`.
# 3. Will the new rows come later than the old, in a world that changes? Name the column
#    of dates, as in `time="Date"`.
#
# ## Which model won? {#choice}
#
# [Five models](../beyond/your-table.md#account) were tried, and judged on rows that
# they had not learnt from.

# %%
show("Choosing a model")

# %% [markdown]
# <!-- assert len(result.validation) == 5 -->
#
# Small differences between them may be luck. If you must explain each answer to someone,
# and the tree is not far behind, add `model="tree"` to the call. Its reasons are rules
# that a person can check.
#
# ## Can it be trusted? {#test}
#
# When you have nothing more to change, read the test. If you go back and adjust the call
# until this number pleases you, [it will flatter the
# model](../first-project/splitting.md#test).

# %%
show("The test")

# %% [markdown]
# <!-- assert result.useful and result.split == "random" -->
#
# First read how the test rows were picked. Does it agree with your answers to the three
# questions? Only then read the verdict. For the archive it is good: an error rate of
# `{python} result.test_loss:%` against the baseline's `{python} result.baseline_loss:%`.
# Yours may come out otherwise.
#
# - If the lead "could be luck" and the interval is wide, you need more rows.
# - If the model is no better and the interval is narrow, you need better features.
# - If one class is rare, the error rate says little. Go by [the ranking, precision and
#   recall](../beyond/metrics.md), which the summary then adds.
#
# Next, see what the model leans on. Each bar shows
# [how much worse it does](../trees/forests.md#importance) when that column is shuffled.

# %%
import matplotlib.pyplot as plt

plt.barh(list(result.importance), list(result.importance.values()))
plt.xlabel("Rise in error")
plt.show()

# %% [markdown]
# !!! figure "Two bars of similar length, one for the hours missed and one for the mean seminar grade."
#     In the archive both features matter. If one bar of yours dwarfs the rest, ask once
#     more whether that column will be known when the answer is needed.
#
# <!-- rises = list(result.importance.values())
# assert len(rises) == 2 and 0 < max(rises) < 2 * min(rises) -->
#
# ## The answers {#answers}
#
# Each new row gets an answer and a reason. A class also gets its estimated
# chance of being right (in the saved file, "Share of votes"). The least sure
# answers come first here, because they most need a person's eye. On the left is
# each row's number in the new table.

# %%
import pandas as pd

show("New rows")
answers = pd.DataFrame(index=result.new_rows)
answers["answer"] = result.predictions
answers["chance"] = result.shares
answers["reason"] = result.reasons
pd.set_option("display.max_colwidth", None)  # do not cut the reasons
answers.sort_values("chance").head().round(2)

# %% [markdown]
# <!-- assert answers["chance"].min() < answers["chance"].median() and all(result.reasons) -->
#
# Follow up one or two of these reasons. The rows that they name are in the
# *labelled* table. All these numbers are those in your spreadsheet's margin,
# not in a column such as `№`. Do they make sense to you?
#
# ## The saved files {#save}
#
# The call wrote two files beside the notebook. One is your table of new rows with the
# answers added, and the verdict on its second sheet. The other is a report that opens in
# any browser. Each run replaces them, but it refuses to replace a file of your own.

# %%
print(result.saved)

# %% [markdown]
# <!-- from pathlib import Path
# assert [Path(name).exists() for name in result.saved] == [True, True] -->
#
# ## Before you pass it on {#conclusion}
#
# Write three sentences to go with the files, for someone who has not read this book.
#
# 1. What is predicted, from which columns, and whom do the data describe? The test
#    speaks only for new rows that resemble the old.
# 2. How often is the model wrong, within what interval, and how often is the baseline?
# 3. Which kind of mistake does more harm, [who bears it](../beyond/fairness.md), and who
#    will check an answer before anyone acts on it? Where the rows are people, a prediction
#    is [a reason to look again, never evidence](../first-project/workflow.md#evidence).
#
# To build each of these steps yourself, with any model that scikit-learn has, follow
# [the penguins](penguins.md).
