"""The names that released pages show: programs that use them must keep working."""

from importlib import import_module
from inspect import signature

import pytest

KEPT = """
project.run: table label new out report model task ignore keep sheet new_sheet decimal
    encoding seed lang progress
project.report.draw_misses: misses lang
project.Result: file sheet rows label features ignored why_ignored notes task classes
    class_sizes seed validation_rows validation model hyperparameter test_rows
    test_loss test_interval baseline baseline_loss confusion misses new_file new_notes
    new_rows predictions shares reasons saved lang
datasets.path: name
datasets.archive: lang
datasets.new_students: lang
datasets.evenings: lang
datasets.premiums: lang
clothes.pictures: count seed
rooms.generate: size clutter seed
rooms.from_plan: plan
rooms.Room: shape floor start goal reward
rooms.step: room cell move
rooms.shortest: room
knn.predict: X y queries k
knn.errors_by_k: X y X_valid y_valid ks
knn.neighbour_rows: X queries k
knn.tally: y rows
knn.average: y rows
scaling.z_scores: X known
scaling.standardise: X known
splitting.split: n seed
splitting.folds: n count seed
splitting.cross_validate: errors_by X y options count seed
splitting.stratified_folds: y count seed
evaluation.share_wrong: y predicted
evaluation.loss: y predicted
evaluation.confusion_matrix: y predicted classes
evaluation.wilson_interval: errors n confidence
evaluation.baseline: y n
information.surprise: p
information.information: p
information.entropy: counts
information.gini: counts
tree.grow: X y criterion max_depth
tree.predict: root X
tree.errors_by_depth: X y X_valid y_valid depths criterion
tree.explain: root row
tree.rules: root
tree.depth: root
tree.candidates: X y criterion
tree.from_sklearn: model index
tree.Node: answer size counts text column threshold branches
tree.Rule: conditions node unseen
tree.Condition: column sign value
tree.Candidate: column threshold parts impurities weighted gain
linear.fit: X y
linear.line: X parameters
linear.predict: parameters X
linear.mse: X y parameters
linear.steps: X y rate
linear.State: parameters loss
ranking.fit: X y
ranking.precision_at: y scores k
ranking.dcg: relevance
ranking.ndcg: y scores k
kmeans.fit: X k seed starts
kmeans.assign: X centres
kmeans.move: X clusters k
kmeans.steps: X centres
kmeans.loss: X state
kmeans.State: centres clusters
pca.fit: X count
pca.shadow: X mean components
pca.project: model X
pca.rebuild: model X
pca.Model: mean components shares
qlearning.episodes: room count explore rate seed known
qlearning.route: room Q
qlearning.Episode: path Q
figures.clusters.draw_centres: states lang
figures.clusters.draw_groups: X clusters y names lang
figures.clusters.draw_line: X states name lang
figures.comparison.draw_borders: X y models lang
figures.diagrams.draw_folds: count lang
figures.diagrams.draw_split: train valid test lang
figures.diagrams.draw_steps: choices lang
figures.diagrams.draw_table: X y lang
figures.digits.draw_lookalikes: X y cases lang
figures.digits.draw_pixels: pixels lang
figures.lines.draw_descents: X y rates count lang
figures.lines.draw_landscape: X y lang
figures.losses.draw_confusion: counts classes names lang
figures.losses.draw_losses: options curves name lang shares
figures.losses.draw_misses: misses lang
figures.pictures.draw_gallery: pictures captions columns full
figures.queues.draw_queues: y scores k relevant lang
figures.robot.draw_arrows: room tables
figures.robot.draw_room: room lang
figures.shadows.draw_components: model full lang
figures.shadows.draw_map: Z digits lang
figures.shadows.draw_rebuilt: X rebuilt counts full lang
figures.shadows.draw_shadows: X directions y lang
figures.students.draw_exception: X y row k lang
figures.students.draw_mistakes: X y predicted lang
figures.students.draw_neighbours: X y query k lang
figures.students.draw_regions: X y ks lang
figures.students.draw_seen_and_unseen: X y row lang
figures.students.draw_units: X y query k lang
figures.surprise.draw_boxes: boxes lang
figures.surprise.draw_halving: secret questions lang
figures.surprise.draw_pairs: counts lang
figures.tasks.draw_tasks: classified fitted ranked clustered reduced lang
figures.tree_answers.draw_tree_regions: X y roots parts lang
figures.trees.draw_tree: root names lang row step max_depth classes
"""
ENTRIES = dict(
    line.split(": ") for line in KEPT.replace("\n    ", " ").strip().splitlines()
)


@pytest.mark.parametrize("name", ENTRIES)
def test_a_released_name_keeps_its_arguments_in_their_order(name):
    module, _, member = name.rpartition(".")
    thing = getattr(import_module(f"mlbook.{module}"), member)
    released = ENTRIES[name].split()
    assert [a for a in signature(thing).parameters if a in released] == released
