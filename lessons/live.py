from catlab.apps import Live, Site

Site(Live).servable()
