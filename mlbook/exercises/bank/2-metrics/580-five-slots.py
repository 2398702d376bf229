from mlbook.exercises.authoring import ChoiceExercise, right, wrong

exercise = ChoiceExercise(
    format=1,
    title="Five slots on a page",
    level="core",
    points=1,
    minutes=2,
    lesson="thresholds-and-calibration",
    statement="""
    A shop recommends 5 of its 50,000 products to each visitor, who never sees the rest. Which
    metric best compares two recommenders?
    """,
    options=[
        wrong(
            "Accuracy over all pairs of a visitor and a product.",
            "Almost no product interests a given visitor, so recommending nothing would be almost "
            "perfectly accurate.",
        ),
        wrong(
            "AUC over all pairs of a visitor and a product.",
            "AUC rewards lifting a good product from rank 20,000 to rank 200 far more than from "
            "rank 6 to rank 1. Only the second is ever seen.",
        ),
        right(
            "Precision at 5, averaged over the visitors.",
            "It judges the five products that each visitor is shown, and nothing else. To reward "
            "the order within the five too, use a metric such as NDCG.",
        ),
        wrong(
            "The Brier score of the predicted chances of a purchase.",
            "It judges the probabilities of all 50,000 products. The page uses only their order, "
            "and only the top of it.",
        ),
    ],
)
