from catlab.apps import Site

Site().servable()
