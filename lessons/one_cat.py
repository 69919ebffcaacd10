from catlab.apps import OneCat, Site

Site(OneCat).servable()
