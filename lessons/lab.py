from catlab.apps import serve

serve("lab")
