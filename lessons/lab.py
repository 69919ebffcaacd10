from catlab.apps import Lab, Site

Site(Lab).servable()
