"""Times one native peer. Arguments: a task, a file of float32 rows, and their columns. Options come as JSON on stdin."""

import importlib
import json
import os
import statistics
import sys
import time
import warnings
from collections.abc import Callable

# Some libraries start threads whatever they are told.
os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

import fastcluster
import numpy as np
import pandas as pd
from sklearn import cluster, decomposition, manifold, metrics, mixture, neighbors, neural_network, svm

warnings.simplefilter("ignore")
task, path, columns = sys.argv[1:]
options = json.load(sys.stdin)
ENOUGH_SECONDS = 0.6


def timed(work: Callable[[], object]) -> tuple[float, object]:
    """The same rule as measure.ts."""
    if task == "fast_hdbscan":
        work()  # Numba compiles it first.
    times: list[float] = []
    while sum(times) < ENOUGH_SECONDS or (len(times) < 3 and sum(times) < 4 * ENOUGH_SECONDS):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times), result


def classifier() -> dict:
    classes, split = np.array(options.pop("classes")), options.pop("split")
    kinds = {"svm": svm.SVC, "knn": neighbors.KNeighborsClassifier, "mlp": neural_network.MLPClassifier}
    train, model = timed(lambda: kinds[task](**options).fit(rows[:split], classes[:split]))
    predict, found = timed(lambda: model.predict(rows[split:]))
    return {"ms": train, "predict": predict, "quality": float(np.mean(found == classes[split:]))}


def trust(places: np.ndarray) -> float:
    """Trustworthiness holds every pair in memory, so it is taken on a sample."""
    step = len(rows) // 6000 + 1
    return float(manifold.trustworthiness(rows[::step], places[::step], n_neighbors=10))


def clustering() -> dict:
    if task == "trust":
        return {"ms": 0, "quality": trust(np.array(options["places"]).reshape(-1, 2))}
    k = options.get("k")
    # fastcluster's matrix-free routine is the faster one on few columns.
    linkage = fastcluster.linkage_vector if options.pop("vector", False) else fastcluster.linkage
    work = {
        "kmeans": lambda: cluster.KMeans(k, init=rows[:k], n_init=1, tol=0, algorithm=options.get("algorithm", "lloyd")).fit(rows),
        "bisecting": lambda: cluster.BisectingKMeans(k, init="k-means++", n_init=3, tol=0, random_state=1).fit(rows),
        "linkage": lambda: linkage(rows, **options),
        "quitefastmst": lambda: importlib.import_module(task).mst_euclid(rows),
        "hdbscan": lambda: cluster.HDBSCAN(options["size"]).fit(rows),
        "fast_hdbscan": lambda: importlib.import_module(task).HDBSCAN(min_cluster_size=options["size"]).fit(rows),
        "kmedoids": lambda: importlib.import_module(task).fasterpam(metrics.pairwise_distances(rows), k, random_state=1, n_cpu=1),
        "spectral": lambda: cluster.SpectralClustering(k, affinity="nearest_neighbors", random_state=1).fit(rows),
        "openTSNE": lambda: np.asarray(importlib.import_module(task).TSNE(random_state=1).fit(rows)),
        "dbscan": lambda: cluster.DBSCAN(**options).fit(rows),
        "mixture": lambda: mixture.GaussianMixture(k, random_state=1).fit(rows.astype(float)),
        "silhouette": lambda: metrics.silhouette_score(rows, options["labels"]),
        "scores": lambda: [score(options["labels"], options["classes"]) for score in (metrics.adjusted_rand_score, metrics.normalized_mutual_info_score)],
        "pca": lambda: decomposition.PCA(2).fit_transform(rows),
        "tsne": lambda: manifold.TSNE(random_state=1).fit_transform(rows),
    }[task]
    ms, result = timed(work)
    return {"ms": ms, "quality": trust(result) if task in ("tsne", "openTSNE") else getattr(result, "n_iter_", None)}


if task in ("read_csv", "read_excel"):
    print(json.dumps({"ms": timed(lambda: getattr(pd, task)(path, **options))[0]}))
else:
    rows = np.fromfile(path, np.float32).reshape(-1, int(columns))
    print(json.dumps(classifier() if task in ("svm", "knn", "mlp") else clustering()))
