"""Reads cases as JSON, and prints what scikit-learn, SciPy and the kmedoids package make of them."""

import json
import sys

import kmedoids
import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform
from sklearn import cluster, decomposition, preprocessing


def answers(case):
    X = preprocessing.scale(np.array(case["values"]).reshape(-1, case["columns"]))
    distances, pca = squareform(pdist(X)), decomposition.PCA(3).fit(X)
    inner = -0.5 * preprocessing.KernelCenterer().fit_transform(squareform(pdist(X, "cityblock")) ** 2)
    values, vectors = np.linalg.eigh(inner)
    spectral = cluster.SpectralClustering(3, affinity="nearest_neighbors", n_neighbors=11, random_state=0)
    return {
        "pam": float(kmedoids.fasterpam(distances, np.array([0, 1, 2, 3]), n_cpu=1).loss),
        "hdbscan": cluster.HDBSCAN(min_cluster_size=12, min_samples=4, copy=True).fit_predict(X).tolist(),
        "spectral": spectral.fit_predict(X).tolist(),
        "correlation": linkage(pdist(X, "correlation"), "average")[:, 2].tolist(),
        "explained": pca.explained_variance_ratio_.tolist(),
        "loadings": np.abs(pca.components_.T).ravel().tolist(),
        "components": linkage(pca.transform(X)[:, :2], "ward")[:, 2].tolist(),
        "mds": np.abs(vectors[:, :-3:-1] * np.sqrt(values[:-3:-1])).ravel().tolist(),
    }


print(json.dumps([answers(case) for case in json.load(sys.stdin)]))
