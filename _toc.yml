format: jb-book
root: book/intro.md
parts:
  - caption: 1 Confusion matrix
    chapters:
      - file: book/1-confusion-matrix/confusion-matrix.ipynb
      - file: book/1-confusion-matrix/exercises.ipynb
  - caption: 2 Metrics
    chapters:
      - file: book/2-metrics/precision-recall.ipynb
      - file: book/2-metrics/roc-auc.ipynb
      - file: book/2-metrics/thresholds-and-calibration.ipynb
      - file: book/2-metrics/comparing-models.ipynb
      - file: book/2-metrics/exercises.ipynb
  - caption: 3 ML internals
    chapters:
      - file: book/3-ml-internals/loss-and-cost.ipynb
      - file: book/3-ml-internals/gradient-descent.ipynb
      - file: book/3-ml-internals/gradient-descent-many-features.ipynb
      - file: book/3-ml-internals/sgd.ipynb
      - file: book/3-ml-internals/exercises.ipynb
  - caption: 4 Linear regression
    chapters:
      - file: book/4-linear-regression/simple-linear-regression.ipynb
      - file: book/4-linear-regression/multiple-regression.ipynb
      - file: book/4-linear-regression/interpreting-coefficients.ipynb
      - file: book/4-linear-regression/standard-errors.ipynb
      - file: book/4-linear-regression/exercises.ipynb
  - caption: 5 Logistic regression
    chapters:
      - file: book/5-logistic-regression/logistic-regression.ipynb
      - file: book/5-logistic-regression/odds-ratios.ipynb
      - file: book/5-logistic-regression/softmax.ipynb
      - file: book/5-logistic-regression/exercises.ipynb
  - caption: 6 Model selection
    chapters:
      - file: book/6-model-selection/overfitting.ipynb
      - file: book/6-model-selection/cross-validation.ipynb
      - file: book/6-model-selection/regularisation.ipynb
      - file: book/6-model-selection/imbalanced-classes.ipynb
      - file: book/6-model-selection/real-tables.ipynb
      - file: book/6-model-selection/exercises.ipynb
  - caption: 7 Project
    chapters:
      - file: book/7-project/late-flights.ipynb
      - file: book/7-project/your-own.ipynb
  - caption: Reference
    chapters:
      - file: book/reference/primer.ipynb
      - file: book/reference/formulas.md
      - file: book/reference/which-metric.md
      - file: book/reference/glossary.md
      - file: book/reference/datasets.md
      - file: book/reference/library.md
        sections:
          - file: book/reference/library/metrics.md
          - file: book/reference/library/losses.md
          - file: book/reference/library/optimize.md
          - file: book/reference/library/linear_model.md
          - file: book/reference/library/preprocessing.md
          - file: book/reference/library/model_selection.md
          - file: book/reference/library/datasets.md
          - file: book/reference/library/table.md
          - file: book/reference/library/plots.md
          - file: book/reference/library/exercises.md
      - file: book/reference/differences.md
      - file: book/reference/performance.md
  - caption: For instructors
    chapters:
      - file: book/instructors/guide.md
      - file: book/instructors/plans.md
      - file: book/instructors/teaching-notes.md
      - file: book/instructors/writing-exercises.md
      - file: book/instructors/publishing.md
