"""The code of *First Steps in Machine Learning*: one idea a module.

I. A first project
    Nearest neighbours                  neighbours, knn, scaling
    Counting mistakes                   evaluation
    Splitting, cross-validation         splitting
II. Decision trees
    Information, entropy, Gini          information
    Building a tree, thresholds         tree, growing, questions, rules
    Forests                             forest
    Boosting                            boosting
III. From a line to a language model
    Linear regression, regularisation   linear, descent
    Logistic regression                 logistic
    A neural network                    network
    Guessing the next letter            letters
IV. Other kinds of task
    Ranking                             ranking
    Clustering                          kmeans, clothes
    Fewer dimensions                    pca
    Learning by trial                   qlearning, rooms
V. Your own data
    Precision and recall                evaluation
    Your own table                      project: `mlbook run`, on scikit-learn

`datasets` has the book's tables, `synthetic` invents its students, and `figures`
draws its diagrams. You can skip `checks` and `categories`, which read arguments,
and `language`, which translates words and numbers.
"""

from typing import Any

from numpy.typing import NDArray

type Array = NDArray[Any]
type Label = Any  # a word or a number
