site_name: First Steps in Machine Learning
site_description: A first book on machine learning, for readers who know school mathematics and a little Python.
site_url: !ENV [SITE_URL, null]
copyright: Text and code are free to reuse under the MIT licence.

nav:
  - index.md
  - I. A first project:
      - first-project/problem.md
      - first-project/neighbours.md
      - first-project/loss.md
      - first-project/overfitting.md
      - first-project/splitting.md
      - first-project/cross-validation.md
      - first-project/workflow.md
      - first-project/tasks.md
  - II. Decision trees:
      - trees/learning.md
      - trees/intuition.md
      - trees/why.md
      - trees/information.md
      - trees/entropy.md
      - trees/building.md
      - trees/gini.md
      - trees/classification.md
      - trees/regression.md
      - trees/forests.md
      - trees/boosting.md
  - III. From a line to a language model:
      - beyond/regression.md
      - beyond/logistic.md
      - beyond/regularisation.md
      - beyond/handwriting.md
      - beyond/networks.md
      - beyond/language.md
  - IV. Other kinds of task:
      - beyond/ranking.md
      - beyond/clustering.md
      - beyond/dimensions.md
      - beyond/reinforcement.md
  - V. Your own data:
      - beyond/metrics.md
      - beyond/leakage.md
      - beyond/fairness.md
      - beyond/comparison.md
      - beyond/your-table.md
      - beyond/next.md
  # A lab, labs/name.py, is listed and linked as labs/name.md. The hooks hand it to
  # mkdocs-jupyter: see publish/jupyter.py.
  - Labs:
      - labs/penguins.md
      - labs/spreadsheet.md
  - Reference:
      - reference/python.md
      - reference/glossary.md
      - reference/api.md
      - reference/command.md
      - reference/data.md
      - reference/teaching.md

theme:
  name: material
  custom_dir: publish/theme
  font: false
  favicon: assets/logo.svg
  logo: assets/logo.svg
  features:
    - navigation.footer
    - navigation.sections
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to the dark theme }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to the light theme }

extra:
  generator: false
  words:
    chapter: Chapter
    figure: Figure
    exercise: Exercise
    query: A term or a question
    close: Close
    unreachable: The search could not be loaded. Check your connection.
    solved: Exercises solved

hooks:
  - publish/hooks.py

watch:
  - mlbook
  - data
  - publish/theme

validation:
  omitted_files: warn
  absolute_links: warn
  anchors: warn

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - smarty
  - tables
  - toc: { permalink: "#", toc_depth: 2 }
  - pymdownx.details
  - pymdownx.highlight: { pygments_lang_class: true }
  - pymdownx.superfences

plugins:
  - mkdocs-jupyter:
      include: ["*/labs/*.py"]
      ignore: ["*.md"]
      no_prompt: true
      mathjax_version: 2 # any other puts a loader for a CDN on every page
      cache: false # the hooks keep every page that has not changed
  - i18n:
      docs_structure: folder
      fallback_to_default: false
      languages:
        - locale: en
          name: English
          default: true
        - locale: ru
          name: Русский
          site_name: Первые шаги в машинном обучении
          site_description: Первая книга о машинном обучении для тех, кто знает школьную математику и немного Python.
          copyright: Текст и код можно свободно использовать на условиях лицензии MIT.
          nav_translations:
            I. A first project: I. Первый проект
            II. Decision trees: II. Деревья решений
            III. From a line to a language model: III. От прямой до языковой модели
            IV. Other kinds of task: IV. Другие задачи
            V. Your own data: V. Ваши данные
            Labs: Практикумы
            Reference: Справочник
          extra:
            words:
              chapter: Глава
              figure: Рис.
              exercise: Упражнение
              query: Термин или вопрос
              close: Закрыть
              unreachable: Не удалось загрузить поиск. Проверьте подключение к сети.
              solved: Решено упражнений
          theme:
            palette:
              - toggle: { name: Включить тёмную тему }
              - toggle: { name: Включить светлую тему }
