from catlab.apps import Exposure, Site

Site(Exposure).servable()
