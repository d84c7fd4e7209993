import joblib
import pandas as pd
from distributed import Client, LocalCluster

import rsutils as rs
from rsutils import study


def test_a_dask_cluster_gives_the_same_table_as_one_process():
    def job(table):
        return study.CrossValidation(table).accuracy({"ours": rs.select_attributes})

    cases = {name: rs.load_dataset(name) for name in ["wine", "hepatitis", "iris"]}
    with joblib.parallel_config("sequential"):
        alone = study.run_grid(job, cases)
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client, joblib.parallel_config("dask"):
        pd.testing.assert_frame_equal(study.run_grid(job, cases), alone, check_exact=True)
        methods = {"first": study.tuned(lambda t, n: t.attributes[:n], n=[1, 3])}
        spread = study.benchmark(methods, cases).means()
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) >= 3
    with joblib.parallel_config("sequential"):
        assert study.benchmark(methods, cases).means().equals(spread)
