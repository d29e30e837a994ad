import math
import statistics
from sklearn import datasets
from sklearn import model_selection

class CustomLogisticRegression():
	def __init__(self,fit_intercept=True,l_rate=0.01,n_epoch=100):
		self.fit_intercept=fit_intercept
		self.l_rate=l_rate
		self.n_epoch=n_epoch
	def sigmoid(self,t):
		return 1/(1+math.exp(-t))
	def predict_proba(self,row,coef_):
		t=0
		k=0
		if self.fit_intercept==True:
			t=coef_[0]
			k=1
		for i in range(len(row)):
			t=t+row[i]*coef_[i+k]
		return self.sigmoid(t)

d=datasets.load_breast_cancer()
names=list(d.feature_names)
cols=[]
for n in ['worst concave points','worst perimeter']:
	c=[float(r[names.index(n)]) for r in d.data]
	m=statistics.mean(c)
	s=statistics.stdev(c)
	cols.append([(v-m)/s for v in c])
rows=list(zip(*cols))
a,b=model_selection.train_test_split(rows,train_size=0.8,random_state=43)
lr=CustomLogisticRegression()
res=[]
for i in range(10):
	res.append(lr.predict_proba(b[i],[0.77001597,-2.12842434,-2.39305793]))
print(res)
