from catlab.apps import Site, Stopping

Site(Stopping).servable()
